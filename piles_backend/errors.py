from django.core.management.base import CommandError


class SetupError(CommandError):
    """A fault of the machine or its settings, worded for the person who can put it right."""
