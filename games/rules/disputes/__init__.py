"""Disputes about a finished game: a small state, decider and fold of their own, on the game's log.

The game's `State` holds `Disputes` as one field, and consults it only for the winner.
"""
