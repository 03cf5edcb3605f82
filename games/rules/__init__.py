"""The rules as pure functions over immutable state: no Django, no I/O, no clock, no randomness."""
