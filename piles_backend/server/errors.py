class SetupError(Exception):
    """A fault of the machine or its settings, worded for the person who can put it right."""
