from typing import Any

from django.core.management import BaseCommand

from contests.league.demo import make_demo
from roster.leagues.founding import DEMO
from roster.models import League


class Command(BaseCommand):
    help = "Make the public demo league, by really playing it."

    def handle(self, *_args: str, **options: Any) -> None:
        if league := League.objects.filter(slug=DEMO).first():
            news = "is already there"
        else:
            league, news = make_demo(), "is ready"
        if options["verbosity"]:
            self.stdout.write(f"The demo league {news}, at {league.get_absolute_url()}")
