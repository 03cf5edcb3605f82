"""Units of time, in milliseconds."""

SECOND = 1000
MINUTE = 60 * SECOND
DAY = 24 * 60 * MINUTE
