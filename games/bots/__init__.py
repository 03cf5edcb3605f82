"""Bots and stand-ins, which know only what their seat has seen. Pure, like the rules."""
