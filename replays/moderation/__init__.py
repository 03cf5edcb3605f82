"""Disputes, rulings and the other work of moderators."""
