"""Games among bots, played through the real rules on a simulated clock."""
