"""Keeps text from becoming a formula when a CSV file is opened in a spreadsheet."""

import csv
import io

from .console import Result

FORMULA_STARTS = "=+-@\t\r\n＝＋－＠"  # noqa: RUF001


def defused(text: str) -> str:
    return f"'{text}" if text.lstrip(" ").startswith(tuple(FORMULA_STARTS)) else text


def defused_in_sql(column: str) -> str:
    """The same, for rows that go from Postgres to a file without being read by Python."""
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
