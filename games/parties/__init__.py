"""Tournaments: many people join by one code, and an organiser seats them round by round."""
