"""Django's settings. docs/operating.md lists the variables that they read.

Importing them changes nothing on disk: the data folder and the key are made when first needed.
"""

from django.utils.functional import SimpleLazyObject

from piles_backend.server.data_folder import data_folder_path, secret_key
from piles_backend.server.database.settings import database_settings
from piles_backend.server.database.urls import replica_parameters
from piles_backend.server.environment import is_on, variable
from piles_backend.server.network import read_network
from piles_backend.server.private.postgres import PrivatePostgres
from piles_backend.server.private.redis import PrivateRedis

DEBUG = False
DATA_DIR = data_folder_path()
SECRET_KEY_FILE = DATA_DIR / "secret_key"
SECRET_KEY = variable("SECRET_KEY") or SimpleLazyObject(lambda: secret_key(SECRET_KEY_FILE))
METRICS_TOKEN: str = variable("PILES_METRICS_TOKEN")
CONTACT: str = variable("PILES_CONTACT")
BACKGROUND_JOBS: dict[str, float] = {  # Each function, and the seconds between its runs.
    "games.accounts.sessions.forget_expired": 3600,
    "games.parties.presence.forget_expired": 3600,
    "games.parties.tables.settle_all": 4,
    "replays.moderation.reasons.sweep": 600,
}
RATE_LIMITS: bool = is_on("PILES_RATE_LIMITS")
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

NETWORK = read_network()
ALLOWED_HOSTS: list[str] = NETWORK.allowed_hosts
INVITE_ORIGIN: str = NETWORK.invite_origin
LOOPBACK_ONLY: bool = NETWORK.loopback_only

CSRF_TRUSTED_ORIGINS = [NETWORK.public_origin] if NETWORK.public_origin else []
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = NETWORK.is_https
SECURE_SSL_HOST = NETWORK.public_origin.removeprefix("https://") if NETWORK.is_https else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics/?$"]  # Asked directly, not through the proxy.
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if NETWORK.is_https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = True
# Browsers ignore this header over plain HTTP, and report an error when they do.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if NETWORK.is_https else None
CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'"
)
X_FRAME_OPTIONS = "SAMEORIGIN"  # A dispute's page frames its replay.
SILENCED_SYSTEM_CHECKS = [
    "security.W019",  # Asks that not even this site may frame its pages.
    "security.W021",  # Asks to join the browsers' HSTS preload list: the domain's owner decides.
]

# Each is None where its variable names a server of the operator's own.
PRIVATE_POSTGRES = None if variable("DATABASE_URL") else PrivatePostgres(DATA_DIR)
PRIVATE_REDIS = None if variable("REDIS_URL") else PrivateRedis(DATA_DIR)
DATABASE_URL: str = PRIVATE_POSTGRES.url if PRIVATE_POSTGRES else variable("DATABASE_URL")
REDIS_URL: str = PRIVATE_REDIS.url if PRIVATE_REDIS else variable("REDIS_URL")
REPLICA_URL: str = variable("PILES_REPLICA_URL")  # Where analysts read, if not from DATABASE_URL.

DATABASES = {"default": database_settings(DATABASE_URL)}
if REPLICA_URL:
    replica_parameters(REPLICA_URL, DATABASE_URL)  # Refuses a malformed one at start-up.
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "piles_backend",
    "games",
    "games.accounts",
    "games.parties",
    "games.ratings",
    "replays.viewer",
    "replays.review",
    "replays.practice",
    "replays.moderation",
    "replays.analytics",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
]

MIDDLEWARE = [
    "piles_backend.middleware.PolicyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "piles_backend.languages.middleware.LanguageMiddleware",
    "piles_backend.middleware.PageRateMiddleware",
    "piles_backend.server.bad_requests.BadRequestMiddleware",
    "piles_backend.middleware.CompressionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "piles_backend.middleware.OutageMiddleware",
]

ROOT_URLCONF = "piles_backend.urls"
ASGI_APPLICATION = "piles_backend.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

AUTH_USER_MODEL = "players.Player"
PASSWORD_HASHERS = ["piles_backend.server.passwords.PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "/account/sign-in/"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # A guest has no other way back to their games.

LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("es", "Español"), ("de", "Deutsch"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = NETWORK.is_https
LOCALE_PATHS = [DATA_DIR / "locale"]  # Compiled at start-up from piles_backend/languages/.
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STORAGES = {
    "staticfiles": {"BACKEND": "piles_backend.server.serving.static_files.VersionedStorage"}
}
STATIC_ROOT = DATA_DIR / "collected_static"  # Only for `collectstatic`: Piles serves its own.

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["piles_backend.server.bad_requests.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["piles_backend.server.limits.Throttle"],
    "EXCEPTION_HANDLER": "games.api.errors.handle",
    "NUM_PROXIES": 0,  # REMOTE_ADDR is already the true client: see piles_backend.server.network.
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Piles! online",
    "VERSION": "2.0.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {"CaseStatusEnum": "replays.moderation.serializers.CASE_STATUSES"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "piles_backend.server.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "INFO"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "WARNING"},
        "psycopg.pool": {"level": "ERROR"},
        "uvicorn": {"level": "WARNING"},
        "uvicorn.access": {"level": "INFO"},  # Silent without `piles serve --access-log`.
    },
}
