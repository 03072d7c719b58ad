from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from charts.pieces.faults import RuleError
from roster.faces.drawing import face_svg


@require_safe
def face(_request: HttpRequest, parts: str, mood: str, shirt: str) -> HttpResponse:
    """Open to anyone, since the address holds the whole picture and names no eater."""
    try:
        svg = face_svg(parts, mood, shirt)
    except (RuleError, KeyError):
        raise Http404 from None
    kept = f"public, max-age={settings.WHITENOISE_MAX_AGE}, immutable"
    return HttpResponse(svg, content_type="image/svg+xml", headers={"Cache-Control": kept})
