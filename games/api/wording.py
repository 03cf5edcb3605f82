"""Sentences that a child can read, in place of those that Django REST framework comes with."""

import re
from typing import Any

from django.core.validators import ProhibitNullCharactersValidator
from django.utils.translation import gettext_lazy
from rest_framework import exceptions as e
from rest_framework import serializers as s
from rest_framework.pagination import CursorPagination, PageNumberPagination

SIGN_IN = gettext_lazy("You aren't signed in. Please reload the page, or sign in.")
BAD_TOKEN = "That token doesn't work. Check it, or ask for a new one."
NOT_FOUND = gettext_lazy("We couldn't find that.")
MISSING = gettext_lazy("The {field} is missing.")
NOT_A_NUMBER = "The {field} must be a whole number."
HIDDEN = gettext_lazy("The {field} has a hidden character in it. Please type it again.")

# The framework's sentence, and ours, which may use its placeholders and {field}. Ours is
# translated where a page can bring it about, and English where only a script can.
REWORDED: list[tuple[Any, Any]] = [
    (e.NotAuthenticated.default_detail, SIGN_IN),
    ("Invalid token{rest}", BAD_TOKEN),
    (e.AuthenticationFailed.default_detail, BAD_TOKEN),
    (
        "CSRF Failed: {rest}",
        gettext_lazy("This page is out of date. Please reload it and try again."),
    ),
    (e.PermissionDenied.default_detail, gettext_lazy("You aren't allowed to do that.")),
    (e.NotFound.default_detail, NOT_FOUND),
    ("No {model} matches the given query.", NOT_FOUND),
    (PageNumberPagination.invalid_page_message, gettext_lazy("There is no such page.")),
    (CursorPagination.invalid_cursor_message, gettext_lazy("There is no such page.")),
    (e.MethodNotAllowed.default_detail, "You can't {method} at this address."),
    (e.NotAcceptable.default_detail, "We can't answer in the format that you asked for."),
    (e.UnsupportedMediaType.default_detail, "We can only read application/json here."),
    ("JSON parse error - {where}", "We couldn't read that as JSON ({where})."),
    (s.Serializer.default_error_messages["invalid"], "Please send a JSON object, with fields."),
    ("No data provided", "Please send a JSON object, with fields."),
    (s.Field.default_error_messages["required"], MISSING),
    (s.Field.default_error_messages["null"], MISSING),
    (s.CharField.default_error_messages["blank"], MISSING),
    (s.CharField.default_error_messages["invalid"], "The {field} must be text."),
    (
        s.CharField.default_error_messages["max_length"],
        gettext_lazy("The {field} can have {max_length} characters at most."),
    ),
    (ProhibitNullCharactersValidator.message, HIDDEN),
    (s.IntegerField.default_error_messages["invalid"], NOT_A_NUMBER),
    (s.IntegerField.default_error_messages["max_string_length"], NOT_A_NUMBER),
    (
        s.IntegerField.default_error_messages["min_value"],
        "The {field} must be {min_value} or more.",
    ),
    (
        s.IntegerField.default_error_messages["max_value"],
        "The {field} must be {max_value} or less.",
    ),
    (s.BooleanField.default_error_messages["invalid"], "The {field} must be true or false."),
    (s.UUIDField.default_error_messages["invalid"], "That {field} doesn't look right."),
    (
        s.ChoiceField.default_error_messages["invalid_choice"],
        "“{input}” isn't one of the choices for the {field}.",
    ),
]


def reworded(data: Any, field: str = "request") -> Any:
    """An error's body in the same shape, with each of the framework's sentences replaced.

    >>> reworded({"max_players": ["Ensure this value is less than or equal to 8."]})
    {'max_players': ['The max players must be 8 or less.']}
    """
    if isinstance(data, dict):
        return {name: reworded(value, str(name)) for name, value in data.items()}
    if isinstance(data, list):
        return [reworded(each, field) for each in data]
    for theirs, ours in REWORDED if isinstance(data, str) else ():
        pattern = re.sub(r"\\{(\w+).*?\\}", r"(?P<\1>.*)", re.escape(str(theirs)))
        if match := re.fullmatch(pattern, data, re.DOTALL):
            return ours.format(field=field.replace("_", " "), **match.groupdict())
    return data
