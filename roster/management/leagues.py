from django.core.management import CommandError

from roster.models import League


def named_league(slug: str, *, to_change: bool = False) -> League:
    leagues = League.objects.select_related("box")
    if league := leagues.filter(slug__iexact=slug).first():
        if to_change and league.archived:
            raise CommandError(
                f"{league} is archived. A host can bring it back, from its home page."
            )
        return league
    known = ", ".join(leagues.order_by("slug").values_list("slug", flat=True)[:20]) or "none"
    raise CommandError(f"There is no league at “{slug}”. The leagues here are: {known}.")
