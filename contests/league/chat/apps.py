from importlib import import_module

from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "contests.league.chat"

    def ready(self) -> None:
        import_module("contests.league.chat.listeners")
