"""Each service's format and limits."""

from contests.league.chat.models import Service
from contests.league.chat.services import discord, signed_json, slack
from contests.league.chat.services.format import Format

FORMATS: dict[str, Format] = {
    Service.DISCORD: discord.FORMAT,
    Service.SLACK: slack.FORMAT,
    Service.JSON: signed_json.FORMAT,
}
