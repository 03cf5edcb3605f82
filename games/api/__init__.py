"""The REST API of tables and their logs."""
