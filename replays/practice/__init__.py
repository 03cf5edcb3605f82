"""Games that begin from known cards: second tries, dares, positions and the daily deal."""
