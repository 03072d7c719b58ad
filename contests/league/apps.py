from importlib import import_module

from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "contests.league"

    def ready(self) -> None:
        # Listeners run in the order of their import, and awards read the stables' stored places.
        import_module("contests.seasons.stables.listeners")
        import_module("contests.league.listeners")
