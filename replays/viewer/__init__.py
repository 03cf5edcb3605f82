"""Watching a finished game again, and taking it home as a file."""
