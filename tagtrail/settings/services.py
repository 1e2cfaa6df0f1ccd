"""The database, the cache, Celery and the log."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from tagtrail.settings.site import DATA_DIR, env

_database_url = env.str("DATABASE_URL", "")
_database: dict[str, Any]
if not _database_url:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "tagtrail.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # FULL, as an acknowledged write must outlive a power cut too.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "PRAGMA cache_size=-32000; PRAGMA temp_store=MEMORY;"
            "PRAGMA wal_autocheckpoint=8000; PRAGMA journal_size_limit=67108864",
        },
    }
elif _database_url.startswith(("postgres://", "postgresql://")):
    _database = env.db_url_config(_database_url)
    # Compiling a query takes longer than any of ours runs. With less memory, a search of a large
    # site forgets which rows matched and tests whole blocks again.
    _database.setdefault("OPTIONS", {}).setdefault("options", "-c jit=off -c work_mem=32MB")
else:
    raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Unset it to use SQLite.")
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
CACHES: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    if not REDIS_URL.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")
    _patience = {"socket_connect_timeout": 1, "socket_timeout": 2}
    CACHES = {
        "default": {
            "BACKEND": "common.cache.OptionalRedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": _patience,
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {**_patience, "max_retries": 0}
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    _messages = DATA_DIR / "broker" / "messages"
    _messages.mkdir(parents=True, exist_ok=True)
    CELERY_BROKER_TRANSPORT = "common.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(_messages),
        "data_folder_out": str(_messages),
        "control_folder": str(DATA_DIR / "broker" / "control"),
        "polling_interval": 0.1,
    }
    # With this transport a worker stalls for two seconds each time it reaches its prefetch limit.
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0

CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# In KiB. Above what a block of a large rebuild takes, or each block would load the site anew.
CELERY_WORKER_MAX_MEMORY_PER_CHILD = 1_500_000
# The schedule that matters is in the job table, so beat needs no file of its own to corrupt.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "common.tasks.sweep", "schedule": 2.0}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "common.logs.SecretlessFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Warnings here only repeat the path of each refused request.
        "django.request": {"level": "ERROR"},
        "kombu.connection": {"level": "ERROR"},
        # It would name the intranet hosts in members' private bookmarks.
        "requests_hardened": {"level": "ERROR"},
    },
}
