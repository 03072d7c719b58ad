"""Our own stream, with its access check, reading a ready-made frame where it would render one."""

from django.db import connection

from contests.live import packets
from gurgitate_site.asgi import application


def ready_made(_contest_id, before):
    with connection.cursor() as cursor:
        cursor.execute("SELECT revision, html FROM ready_made")
        revision, html = cursor.fetchone()
    return revision, packets.frame_packet(revision, html, before), False


def app():
    from contests.live import channel  # noqa: PLC0415 - it needs the apps loaded

    channel._read = ready_made
    return application
