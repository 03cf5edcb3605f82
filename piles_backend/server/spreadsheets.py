"""Keeps text from becoming a formula when a CSV file is opened in a spreadsheet."""

import re

FORMULA_STARTS = "=+-@\t\r\n＝＋－＠"  # noqa: RUF001

_BEFORE_A_FORMULA = re.compile(f';(?=[ "]*[{re.escape(FORMULA_STARTS)}])')


def defused(text: str) -> str:
    return f"'{text}" if text.lstrip(" ").startswith(tuple(FORMULA_STARTS)) else text


def defused_throughout(typed: str) -> str:
    """For what a player typed. In much of Europe, Excel starts a new cell at every semicolon.

    >>> defused_throughout("=a;=b; c")
    "'=a;'=b; c"
    """
    return _BEFORE_A_FORMULA.sub(";'", defused(typed))
