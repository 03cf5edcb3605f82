from django.dispatch import Signal

rating_held = Signal()
"""Sent with `game`, `seat`, `player` (a pseudonym) and `signs`, when play was beyond a person's.

It is sent inside the projection's transaction, and again whenever the projection starts over.
"""
