"""What a page notes of itself, so that it can tell later that it is out of date."""

from django.template import Library
from django.utils.crypto import salted_hmac

from contests.live.access import access_summary

register = Library()
register.filter(access_summary)


@register.filter
def fingerprint(link: str) -> str:
    """Changes with a link and does not give it away, so it can go in a QR code's address."""
    return salted_hmac("link", link).hexdigest()[:8]
