"""The link and QR code by which others reach a page."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest


def invitation(request: HttpRequest, path: str) -> dict[str, str | bool]:
    origin = settings.INVITE_ORIGIN
    url = origin + path if origin else request.build_absolute_uri(path)
    return {
        "url": url,
        "host": urlsplit(url).netloc,
        "path": path,
        "qr": segno.make_qr(url).svg_data_uri(border=3, light="#fff", omitsize=True),
        "loopback_only": settings.LOOPBACK_ONLY,
    }
