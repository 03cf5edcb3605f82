"""The text of a console query, split by Postgres's lexical rules.

Lexers made for many dialects would change a query's meaning: they take `#` for a comment and a
backslash for an escape, and do not nest comments.
"""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""(?P<comment> --[^\r\n]* | /\* )
    | (?P<quoted> e'(?:[^'\\]|\\.|'')*'? | '[^']*'? | "[^"]*"?
        | (?P<tag>\$(?:[^\W\d]\w*)?\$) .*? (?:(?P=tag)|\Z) )
    | (?P<space> [\s\ufeff] )
    | (?P<code> \w[\w$]* | . )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_COMMENT_MARK = re.compile(r"/\*|\*/")
_WRITE = re.compile(
    r"(^|[;()] )(delete from|update (?![,)]|from ))|\binto\b|\bfor (no key |key )?(update|share)\b"
    r"|(^|; )(alter|copy|create|delete|drop|grant|insert|merge|refresh|revoke|truncate|update)\b"
)


def trimmed(typed: str) -> str:
    """Without the semicolons and comments at its end, and with pasted odd spaces made plain."""
    tokens = list(_tokens(typed))
    while tokens and (tokens[-1][0] in ("comment", "space") or tokens[-1][1] == ";"):
        tokens.pop()
    return "".join(" " if kind == "space" and not text.isascii() else text for kind, text in tokens)


def looks_like_write(query: str) -> bool:
    """Only chooses the message for a query that has failed. Postgres is what prevents writes."""
    words = (
        text.lower() if kind == "code" else "?"
        for kind, text in _tokens(query)
        if kind in ("code", "quoted")
    )
    return bool(_WRITE.search(" ".join(words)))


def _tokens(text: str) -> Iterator[tuple[str | None, str]]:
    start = 0
    while token := _TOKEN.match(text, start):
        kind, end = token.lastgroup, token.end()
        if token[0] == "/*":
            closed_at = _end_of_comment(text, start)
            # A comment that is never closed is kept, for Postgres to report.
            kind, end = (kind, closed_at) if closed_at else ("quoted", len(text))
        yield kind, text[start:end]
        start = end


def _end_of_comment(text: str, start: int) -> int | None:
    depth = 0
    for mark in _COMMENT_MARK.finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    return None
