"""The usual Django choices, each as its own manual sets it up, with no sign-in and no middleware.

Run as a script, it publishes each line of its input through the peer that it is given.
"""

import asyncio
import os
import sys
import zlib

import django
from channels.exceptions import StopConsumer
from channels.generic.http import AsyncHttpConsumer
from channels.layers import get_channel_layer
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import include, path

REDIS = {"host": "127.0.0.1", "port": int(os.environ["REDIS_PORT"])}
settings.configure(
    SECRET_KEY="benchmark",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=["django_eventstream"],
    EVENTSTREAM_REDIS=REDIS,
    # The pub/sub layer fans out inside the process, and is much the faster of the two on offer.
    CHANNEL_LAYERS={
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": ["redis://{host}:{port}".format_map(REDIS)]},
        }
    },
)
django.setup()
urlpatterns = [path("stream", include("django_eventstream.urls"), {"channels": ["contest"]})]
eventstream = get_asgi_application()


def deflated(data):
    """Blocks that refer to nothing earlier, so that they can follow on in any gzip stream."""
    deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH)


class Spectator(AsyncHttpConsumer):
    headers, opening = [(b"Content-Type", b"text/event-stream")], b":\n\n"

    async def http_request(self, _message):
        await self.channel_layer.group_add("contest", self.channel_name)
        await self.send_headers(headers=self.headers)
        await self.send_body(self.opening, more_body=True)

    async def frame(self, message):
        await self.send_body(message["body"], more_body=True)

    async def http_disconnect(self, _message):
        raise StopConsumer


class GzipSpectator(Spectator):
    headers = [*Spectator.headers, (b"Content-Encoding", b"gzip")]
    opening = zlib.compress(b"", wbits=31)[:10] + deflated(Spectator.opening)


channels, channels_gzip = Spectator.as_asgi(), GzipSpectator.as_asgi()

if __name__ == "__main__":
    from django_eventstream import send_event

    with asyncio.Runner() as runner:
        for line in sys.stdin:
            if sys.argv[1] == "eventstream":
                send_event("contest", "frame", line.strip(), json_encode=False)
            else:
                body = f"event: frame\ndata: {line}\n".encode()
                body = deflated(body) if sys.argv[1] == "channels_gzip" else body
                message = {"type": "frame", "body": body}
                runner.run(get_channel_layer().group_send("contest", message))
