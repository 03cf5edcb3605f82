"""A party's decider, seating and points. Pure: no I/O, no Django and no English."""
