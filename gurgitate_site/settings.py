"""Safe as they stand. What differs between sites comes from the environment."""

from datetime import timedelta

import django_stubs_ext
from csp.constants import NONE, SELF

from gurgitate_site import environment
from gurgitate_site.limits import Limits
from gurgitate_site.mail import mail_settings
from gurgitate_site.static_headers import recheck_modules

django_stubs_ext.monkeypatch()

DEBUG = False  # Only `runserver --debug` turns it on.
SECRET_KEY = environment.secret_key()
PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = environment.allowed_hosts()
HOME_NAMES = environment.home_names()
NETWORK_ADDRESS = environment.network_address()
PROXIES = environment.proxies()
CHAT_HOSTS = environment.chat_hosts()
DATABASES = {"default": environment.database()}
AUTOMATIC_BACKUPS = environment.automatic_backups()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LIMITS = Limits()
DATA_UPLOAD_MAX_MEMORY_SIZE = LIMITS.upload_bytes

INSTALLED_APPS = [
    "gurgitate_site",
    "contests.league.chat",
    "contests.league.past",
    "contests.league",
    "contests.seasons.picks",
    "contests.seasons.stables",
    "contests.seasons",
    "contests",
    "roster",
    "charts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "pgtrigger",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "gurgitate_site.edge.downloads.AbandonedDownloadMiddleware",
    "csp.middleware.CSPMiddleware",
    "contests.league.api.answers.JsonErrorsMiddleware",
    "gurgitate_site.https.AddressMiddleware",
    "gurgitate_site.outage.OutageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "gurgitate_site.htmx.HtmxHeadersMiddleware",
    "gurgitate_site.errors.RefuseNulMiddleware",
    "gurgitate_site.errors.SignedOutMiddleware",
    "gurgitate_site.errors.RefusedWriteMiddleware",
    "gurgitate_site.throttles.middleware.ThrottleMiddleware",
    "roster.middleware.LeagueMiddleware",
    "contests.spoilers.middleware.VeilMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "gurgitate_site.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "template_partials.templatetags.partials",
                "django.templatetags.static",
                "gurgitate_site.templatetags.addresses",
                "gurgitate_site.templatetags.times",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "roster.context.league",
                "roster.context.site",
                "contests.spoilers.context.spoilers",
            ],
        },
    }
]
FORM_RENDERER = "gurgitate_site.rendering.FormRenderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [environment.ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "gurgitate_site.rendering.VersionedStorage"}}
# Files are served from where they are installed, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60
WHITENOISE_ADD_HEADERS_FUNCTION = recheck_modules

USE_I18N = False
FORMAT_MODULE_PATH = "gurgitate_site.formats"
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "roster.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "roster.access.LeagueBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "roster.accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

_mail = mail_settings(PUBLIC_URL)
RESET_BY_MAIL = bool(_mail)
globals().update(_mail)

# Guests on one Wi-Fi share an address, so a wrong guess counts against that name from that address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "roster.accounts.forms.signing_in.attempted_name"
AXES_CLIENT_IP_CALLABLE = "gurgitate_site.addresses.of_request"
AXES_CLIENT_STR_CALLABLE = "gurgitate_site.addresses.for_axes_log"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=LIMITS.throttle_minutes)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "429.html"

CSRF_FAILURE_VIEW = "gurgitate_site.csrf.refuse"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
_https = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# HSTS for subdomains, and preloading, would bind other sites under the owner's domain.
# The redirect to https, which W008 asks for, is AddressMiddleware's.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W008", "security.W021"]
# Addresses carry watch tokens, so no request may say which page it came from.
SECURE_REFERRER_POLICY = "strict-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "gurgitate_site.logs.WithoutTokens",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"repeats": {"()": "gurgitate_site.logs.RepeatFilter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["repeats"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "gurgitate": {"level": "INFO"},
        # Their warnings quote the address of a league's chat, which is a secret.
        "urllib3": {"level": "CRITICAL"},
        "requests_hardened": {"level": "CRITICAL"},
    },
}
