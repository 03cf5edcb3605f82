"""Keeps text from becoming a formula when a CSV file is opened in a spreadsheet."""

FORMULA_STARTS = "=+-@\t\r\n＝＋－＠"  # noqa: RUF001


def defused(text: str) -> str:
    return f"'{text}" if text.lstrip(" ").startswith(tuple(FORMULA_STARTS)) else text
