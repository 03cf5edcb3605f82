"""Live play: sockets, the line in Redis, the group commit and telling everyone."""
