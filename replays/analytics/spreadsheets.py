"""CSV that is safe to open in a spreadsheet."""

import csv
import io

from piles_backend.server.spreadsheets import FORMULA_STARTS, defused

from .console import Result


def defused_in_sql(column: str) -> str:
    """As `defused`, for rows that go from Postgres to a file without being read by Python."""
    codes = ", ".join(str(ord(start)) for start in FORMULA_STARTS)
    return f"CASE WHEN ascii(ltrim({column})) IN ({codes}) THEN '''' || {column} ELSE {column} END"


def as_csv(result: Result) -> str:
    """A console's result. The byte order mark tells Excel that it is UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(defused(column.name) for column in result.columns)
    for row in result.rows:
        writer.writerow(
            defused(cell) if cell and not column.number else cell
            for column, cell in zip(result.columns, row, strict=True)
        )
    return f"\ufeff{file.getvalue()}"
