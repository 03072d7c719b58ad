"""What stands between a socket and Django, so that no client can hold a thread."""
