"""Playing Piles!: the rules, the log, live play and the players."""
