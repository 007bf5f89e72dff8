"""MyData, CODEF and the consumer check-up. See docs/importing.md and docs/consulting.md."""

import os

from django.core.exceptions import ImproperlyConfigured


def _service(prefix: str, required: tuple[str, ...], **defaults: str) -> dict[str, str]:
    """Empty when the service is not set up. Half a set-up is a mistake."""
    given = {
        name: os.environ.get(f"INSUREGRAPH_{prefix}_{name.upper()}", "").strip() for name in (*required, *defaults)
    }
    missing = [f"INSUREGRAPH_{prefix}_{name.upper()}" for name in required if not given[name]]
    if len(missing) == len(required):
        return {}
    if missing:
        raise ImproperlyConfigured(f"{', '.join(missing)}도 설정해 주세요.")
    return defaults | {name: value for name, value in given.items() if value}


def _providers(written: str) -> list[dict[str, str]]:
    entries = [[part.strip() for part in entry.split("|")] for entry in written.split(",") if entry.strip()]
    if any(len(entry) != 3 or not all(entry) or len(entry[0]) > 10 for entry in entries):
        raise ImproperlyConfigured("INSUREGRAPH_MYDATA_PROVIDERS는 ‘기관코드|보험사|주소’를 쉼표로 이어 적어 주세요.")
    return [dict(zip(("org_code", "name", "url"), entry, strict=True)) for entry in entries]


MYDATA = _service("MYDATA", ("org_code", "client_id", "client_secret", "providers"), version="v2", certificate="")
MYDATA_PROVIDERS = _providers(MYDATA.pop("providers", ""))
CODEF = _service(
    "CODEF",
    ("client_id", "client_secret", "public_key"),
    url="https://api.codef.io",
    token_url="https://oauth.codef.io/oauth/token",
)
CHECKUP = os.environ.get("INSUREGRAPH_CHECKUP", "").strip().lower() == "on"
