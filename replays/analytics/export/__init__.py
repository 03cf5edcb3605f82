"""Streams a view to a file, a batch of games at a time."""
