"""How times are written in exports, downloads and the API."""


def time_in_sql(column: str, separator: str = " ") -> str:
    """Text of one width. Postgres drops a zero fraction, and pandas cannot parse the mixture."""
    pattern = f'YYYY-MM-DD"{separator}"HH24:MI:SS.US"+00:00"'
    return f"coalesce(to_char({column} AT TIME ZONE 'UTC', '{pattern}'), {column}::text)"
