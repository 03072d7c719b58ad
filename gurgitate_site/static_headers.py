from wsgiref.headers import Headers


def recheck_modules(headers: Headers, _path: str, url: str) -> None:
    """Modules import one another by bare addresses, which do not change with their files."""
    if url.startswith("/static/js/"):
        headers["Cache-Control"] = "no-cache"
