from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class SeasonsConfig(AppConfig):
    name = "contests.seasons"

    def ready(self) -> None:
        listeners = import_module("contests.seasons.listeners")
        import_module("contests.seasons.offseason.listeners")
        post_migrate.connect(listeners.close_stored_seasons, sender=self)
