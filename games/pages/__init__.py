"""The pages for playing: home, the rules and the table."""
