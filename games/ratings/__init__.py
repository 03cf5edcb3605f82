"""Ratings from quick play, and the leaderboard."""
