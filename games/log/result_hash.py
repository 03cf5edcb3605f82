"""The hash that players are shown with a result. docs/replays.md gives the rule. No I/O."""

from hashlib import sha256


def result_hash(final_hash: str, rulings: int, ruling: str | None, winner: int | None) -> str:
    """Vouches for the game up to its last move, and for the result after that many rulings.

    It is not the hash of the latest ruling's event, which would confirm a guess at the moderator.
    """
    if not rulings:
        return final_hash
    fields = (final_hash, rulings, ruling or "", "" if winner is None else winner)
    return sha256("|".join(map(str, fields)).encode()).hexdigest()
