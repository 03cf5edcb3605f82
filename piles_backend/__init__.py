"""The project: its settings, URLs, command and private servers."""
