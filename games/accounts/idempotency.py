"""A second tap on a form's button gets the first tap's answer.

Signing up, in or out replaces the session and the CSRF token, and may use up a username, a password
or a sign-in link. Run again, such a form would report a failure although it had worked.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import MessageDecoder, MessageEncoder
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import rotate_token
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from redis import RedisError

from piles_backend.server.limits import shared_redis

from .models import new_pseudonym

KEEP_SECONDS = 120
GUEST_SECONDS = 600
SHORTEST_GUEST_KEY = 32
LOCK_SECONDS = 15

View = Callable[..., HttpResponse]


class Success(NamedTuple):
    """What a form's answer gave its browser."""

    location: str
    session_key: str | None
    messages: list[Message]


def idempotent(view: View) -> View:
    """For a form that redirects when it succeeds. Put it above the view's other decorators.

    Only a repeat skips the CSRF check, which the first tap passed with the very same fields.
    """
    protected = csrf_protect(view)

    @csrf_exempt
    @wraps(view)
    def once(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return protected(request, *args, **kwargs)
        key = _key(request, request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        with _locked(key):
            if first := _recall(key):
                return _repeat(request, first)
            response = protected(request, *args, **kwargs)
            if isinstance(response, HttpResponseRedirect):
                _remember(request, key, response.url)
            return response

    return once


def guest_pseudonym(key: str, name: str) -> str | None:
    """The same for each try of one request for a guest. The key leads to the guest's token, so
    one that is short enough to guess is ignored."""
    if len(key) < SHORTEST_GUEST_KEY:
        return None
    digest = salted_hmac("guest", json.dumps([key, name]), algorithm="sha256").hexdigest()
    entry = f"piles:guest:{digest}"
    with suppress(RedisError):
        shared_redis().set(entry, new_pseudonym(), ex=GUEST_SECONDS, nx=True)
        if isinstance(first := shared_redis().get(entry), bytes):
            return first.decode()
    return None


def _key(request: HttpRequest, session_key: str | None) -> str:
    """Names one filled-in form in one browser. Another site can forge fields, but not cookies."""
    browser = session_key or request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    form = json.dumps([browser, request.get_full_path(), sorted(request.POST.lists())])
    return f"piles:form:{salted_hmac('form', form, algorithm='sha256').hexdigest()}"


@contextmanager
def _locked(key: str) -> Iterator[None]:
    """Makes a second tap wait for the first. Without Redis, a form simply runs each time."""
    lock = shared_redis().lock(f"{key}:lock", LOCK_SECONDS, blocking_timeout=LOCK_SECONDS)
    with suppress(RedisError):
        lock.acquire()
    try:
        yield
    finally:
        with suppress(RedisError):
            lock.release()


def _remember(request: HttpRequest, key: str, location: str) -> None:
    # The middleware would save the session too late, and never if the browser has hung up.
    if request.session.modified and not request.session.is_empty():
        request.session.save()
    shown = list(messages.get_messages(request))
    _show_only(request, shown)
    success = Success(location, request.session.session_key, shown)
    with suppress(RedisError):
        # The second tap carries the new cookies if the first answer came in time, else the old.
        for each in {key, _key(request, success.session_key)}:
            shared_redis().set(each, json.dumps(success, cls=MessageEncoder), ex=KEEP_SECONDS)


def _recall(key: str) -> Success | None:
    try:
        stored = shared_redis().get(key)
    except RedisError:
        return None
    if not isinstance(stored, bytes):
        return None
    first = Success(*json.loads(stored, cls=MessageDecoder))
    has_ended = first.session_key and not SessionStore().exists(first.session_key)
    return None if has_ended else first


def _repeat(request: HttpRequest, first: Success) -> HttpResponse:
    if first.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        request.session = SessionStore(first.session_key)
        request.session.modified = True  # So that the middleware sets the cookie, or deletes it.
        if first.session_key:
            rotate_token(request)
    _show_only(request, first.messages)
    return HttpResponseRedirect(first.location)


def _show_only(request: HttpRequest, shown: list[Message]) -> None:
    list(messages.get_messages(request))  # Reading the waiting ones discards them.
    for message in shown:
        messages.add_message(request, message.level, message.message)
