"""Random play from a view alone: mostly sensible, sometimes not."""

from games.rules.cards import GARMENT_OF

CARDS = list(GARMENT_OF)


def any_action(view, rng):
    """The fields of a well-formed action, without its id."""
    if rng.random() < 0.15:
        return _anything(rng)
    mine, hand = view["seats"][str(view["you"])], view.get("hand")
    if view["phase"] == "lobby":
        return {"type": "ready"}
    if view["phase"] == "paused":
        return {"type": "resume"}
    if view["phase"] == "verifying":
        return rng.choice([{"type": "confirm"}, {"type": "challenge", "pile": rng.randrange(6)}])
    if not hand:
        down = [place for place, pile in enumerate(mine["piles"]) if not pile]
        return {"type": "pick_up", "pile": rng.choice(down)} if down else {"type": "call"}
    if len(hand) == 3:
        return {"type": "take", "card": rng.choice([card for card in view["centre"] if card])}
    discard = {"type": "discard", "card": rng.choice(hand)}
    return rng.choice([discard, discard, {"type": "put_down"}, *[{"type": "turn_up"}] * 3])


def _anything(rng):
    pile, card = rng.randrange(6), rng.choice(CARDS)
    plain = ["ready", "unready", "put_down", "turn_up", "call", "confirm", "resume", "pause"]
    return rng.choice(
        [
            *({"type": type} for type in plain),
            *({"type": type, "pile": pile} for type in ("pick_up", "challenge")),
            *({"type": type, "card": card} for type in ("discard", "take")),
            {"type": "rearrange", "order": rng.sample(range(6), 6)},
            {"type": "rearrange", "order": rng.choices(range(6), k=6)},
        ]
    )
