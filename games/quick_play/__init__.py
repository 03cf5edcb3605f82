"""The Play button: seating people who press at about the same time at one table."""
