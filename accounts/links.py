from django.conf import settings


def absolute_url(path: str) -> str:
    """For links that leave the product. Without a public address, it is the address that the launcher printed."""
    printed = settings.HOME / "address"
    origin = settings.PUBLIC_URL or (printed.read_text() if printed.exists() else "http://127.0.0.1:8000")
    return origin.strip().rstrip("/") + path
