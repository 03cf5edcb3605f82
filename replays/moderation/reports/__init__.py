"""Reports about players. Those about one player make one case in the moderators' queue."""
