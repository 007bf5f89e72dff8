"""Apps, middleware and templates."""

from insuregraph.home import CHECKOUT, PACKAGE

INSTALLED_APPS = [
    "insuregraph",
    "accounts",
    "accounts.billing",
    "accounts.partners",
    "policies",
    "knowledge",
    "knowledge.llm",
    "knowledge.library",
    "answers",
    "answers.guards",
    "answers.conversations",
    "reviews",
    "customers",
    "customers.reports",
    "customers.importing",
    "customers.checkup",
    "customers.alerts",
    "customers.scripts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_q",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "simple_history",
    "accounts.admin_site.SiteConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "insuregraph.operations.middleware.observe",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "insuregraph.middleware.content_security_policy",
    "insuregraph.middleware.whole_page_login",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.AccountRules",
]
ROOT_URLCONF = "insuregraph.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(CHECKOUT or PACKAGE) / "templates"],  # the wheel carries them inside the package
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

LANGUAGE_CODE = "ko"
TIME_ZONE = "Asia/Seoul"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # served from the apps, so there is no collectstatic step
