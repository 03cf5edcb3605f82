"""Django's settings. docs/operating.md lists the variables that they read."""

import secrets

import environ

from piles_backend.data_folder import open_data_folder, remembered
from piles_backend.network import network_settings
from piles_backend.private.postgres import PrivatePostgres
from piles_backend.private.redis import PrivateRedis

env = environ.Env()

DEBUG = False
DATA_DIR = open_data_folder()
SECRET_KEY = env.str("SECRET_KEY", "") or remembered(
    DATA_DIR / "secret_key", lambda: secrets.token_urlsafe(50)
)
RATE_LIMITS: bool = env.str("PILES_RATE_LIMITS", "").strip().lower() != "off"

_network = network_settings()
ALLOWED_HOSTS: list[str] = _network["ALLOWED_HOSTS"]
INVITE_ORIGIN: str = _network["INVITE_ORIGIN"]
LOOPBACK_ONLY: bool = _network["LOOPBACK_ONLY"]

# Each is None where its variable names a server of the operator's own.
PRIVATE_POSTGRES = None if env.str("DATABASE_URL", "") else PrivatePostgres(DATA_DIR)
PRIVATE_REDIS = None if env.str("REDIS_URL", "") else PrivateRedis(DATA_DIR)
DATABASE_URL: str = PRIVATE_POSTGRES.url if PRIVATE_POSTGRES else env.str("DATABASE_URL")
REDIS_URL: str = PRIVATE_REDIS.url if PRIVATE_REDIS else env.str("REDIS_URL")

from psycopg.conninfo import conninfo_to_dict

_options = conninfo_to_dict(DATABASE_URL)
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": _options.pop("dbname", ""),
        "USER": _options.pop("user", ""),
        "PASSWORD": _options.pop("password", ""),
        "HOST": _options.pop("host", ""),
        "PORT": _options.pop("port", ""),
        "CONN_MAX_AGE": 0,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {**_options, "pool": {"min_size": 1, "max_size": 12, "timeout": 10}},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "piles_backend",
    "games",
    "games.players",
    "replays",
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
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "piles_backend.urls"
ASGI_APPLICATION = "piles_backend.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

AUTH_USER_MODEL = "players.Player"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 0

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "NUM_PROXIES": 0,  # REMOTE_ADDR is already the true client: see piles_backend.network.
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Piles! online",
    "VERSION": "1.0.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "INFO"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "uvicorn": {"level": "WARNING"},
    },
}
