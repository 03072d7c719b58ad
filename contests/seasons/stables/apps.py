from importlib import import_module

from django.apps import AppConfig


class StablesConfig(AppConfig):
    name = "contests.seasons.stables"

    def ready(self) -> None:
        import_module("contests.seasons.stables.listeners")
        import_module("contests.seasons.stables.market.listeners")
