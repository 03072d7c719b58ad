from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "gurgitate_site"

    def ready(self) -> None:
        import_module("gurgitate_site.checks")
        import_module("gurgitate_site.listeners")
