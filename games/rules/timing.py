"""How long things take, in milliseconds."""

SECOND = 1000
MINUTE = 60 * SECOND
DAY = 24 * 60 * MINUTE

COUNTDOWN = 3 * SECOND
VERIFICATION = 10 * SECOND
AWAY_LIMIT = 20 * SECOND
IDLE_WARNING = 75 * SECOND
IDLE_LIMIT = 90 * SECOND
PAUSE_LIMIT = 60 * MINUTE
TIME_LIMIT = 30 * MINUTE
ABANDONMENT = 2 * MINUTE
LOBBY_LIMIT = 30 * MINUTE

PHOTO_FINISH = 2 * SECOND
"""An action this soon after the end is still logged, and takes this close are a race."""

MAX_HOLD = 150
"""The longest that a take or a call is held back to even out the players' links."""

EQUAL_LINKS = 15
"""Round trips this close count as equal, and nobody is held back."""

DISPUTE_WINDOW = 7 * DAY
CLAIM_LIMIT = 15 * MINUTE
