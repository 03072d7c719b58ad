"""What one client may ask of the site. docs/operating.md has these in a table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    form_bytes: int = 500_000
    upload_bytes: int = 13_000_000
    waiting_bytes: int = 512_000_000
    waiting_bytes_per_address: int = 128_000_000

    stall_seconds: float = 60
    transfer_seconds: float = 600
    slow_seconds: float = 1

    streams: int = 10_000
    streams_per_address: int = 2_000

    throttle_minutes: int = 15
    wrong_names: int = 50
    sign_ups: int = 200
    reset_mails: int = 20
