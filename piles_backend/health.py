"""Whether this server can do its job: not only reach Postgres and Redis, but write to them."""

import redis
from django.db import DatabaseError, connection, transaction
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.requests import all_can_commit
from games.log.store import CHECK_DISK, CHECK_LOG
from piles_backend.server.redis_access import missing_rights
from piles_backend.server.services import connect_to_redis


def postgres_works() -> bool:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '1s'")
            cursor.execute(CHECK_LOG)
            cursor.execute(CHECK_DISK)
    except DatabaseError:
        return False
    return True


def redis_works() -> bool:
    try:
        with connect_to_redis() as client:
            return not missing_rights(client)
    except redis.RedisError:
        return False


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    answers = {"postgres": postgres_works(), "redis": redis_works()}
    if not all_can_commit():
        answers["commits"] = False
    return JsonResponse(answers, status=200 if all(answers.values()) else 503)
