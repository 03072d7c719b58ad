from django.core.management import CommandError

from roster.models import League


def named_league(slug: str) -> League:
    leagues = League.objects.select_related("box")
    if league := leagues.filter(slug__iexact=slug).first():
        return league
    known = ", ".join(leagues.order_by("slug").values_list("slug", flat=True)[:20]) or "none"
    raise CommandError(f"There is no league at “{slug}”. The leagues here are: {known}.")
