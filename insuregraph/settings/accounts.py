"""The public address, HTTPS, mail and signing in."""

import os
from urllib.parse import unquote, urlsplit


def _whole_number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal() or len(text) > 5:
        raise SystemExit(f"{name}에는 0부터 99999까지의 정수를 적어 주세요.")
    return int(text)


def _address(name: str, schemes: tuple[str, ...], example: str) -> str:
    text = os.environ.get(name, "").strip().rstrip("/")
    try:
        parts = urlsplit(text)
        usable = parts.scheme in schemes and parts.hostname and parts.port != 0 and not (parts.path or parts.query)
    except ValueError:
        usable = False
    if text and not usable:
        raise SystemExit(f"{name}을(를) 읽을 수 없습니다. {example}처럼 적어 주세요.")
    return text


PUBLIC_URL = _address("INSUREGRAPH_PUBLIC_URL", ("http", "https"), "https://insure.example.com")
_public = urlsplit(PUBLIC_URL)
_other_hosts = os.environ.get("INSUREGRAPH_ALLOWED_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = ["127.0.0.1", "localhost", *filter(None, [_public.hostname]), *_other_hosts]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

_https = _public.scheme == "https"
PROXIES = ALLAUTH_TRUSTED_PROXY_COUNT = _whole_number("INSUREGRAPH_PROXIES", int(_https))
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else None
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = _public.netloc if _https else None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https

_MAIL_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_mail = urlsplit(_address("INSUREGRAPH_MAIL_URL", tuple(_MAIL_PORTS), "smtp://user:password@mail.example.com:587"))
MAIL_SERVER = bool(_mail.hostname)
EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend" if MAIL_SERVER else "accounts.mail.LogBackend"
EMAIL_HOST = _mail.hostname or ""
EMAIL_PORT = _mail.port or _MAIL_PORTS.get(_mail.scheme, 25)
EMAIL_HOST_USER = unquote(_mail.username or "")
EMAIL_HOST_PASSWORD = unquote(_mail.password or "")
EMAIL_USE_TLS = _mail.scheme == "smtp"
EMAIL_USE_SSL = _mail.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("INSUREGRAPH_MAIL_FROM") or f"no-reply@{_public.hostname or 'localhost'}"

CACHES = {
    # Failed sign-ins are counted here, so every process must see it and a flood must not push counts out of it.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "shared_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    "local": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
CONSUMER_HOME = "/checkup/"
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60
SIGNUP_OPEN = os.environ.get("INSUREGRAPH_SIGNUP") != "off"
AUDIT_DAYS = _whole_number("INSUREGRAPH_AUDIT_DAYS", 730)

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {"login": "accounts.forms.signing_in.LoginForm", "signup": "accounts.forms.signing_in.SignupForm"}
ACCOUNT_LOGIN_METHODS = {"email", "username"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*", "password2*"]
ACCOUNT_USERNAME_BLACKLIST = ["admin"]
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[InsureGraph] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if MAIL_SERVER else "optional"
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}  # the routes for a mailed code are left out

MFA_ADAPTER = "accounts.adapters.MfaAdapter"
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_ALLOW_UNVERIFIED_EMAIL = True  # without a mail server, no address is verified
MFA_TOTP_ISSUER = "InsureGraph"
MFA_TOTP_TOLERANCE = 1
