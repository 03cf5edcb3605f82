"""The exception for whatever the rules do not allow."""


class Refused(Exception):
    """A well-formed action or request that the rules do not allow.

    Its code is logged and sent to clients, so it never changes.
    """

    def __init__(self, code: str, rival: int | None = None, margin_ms: int | None = None) -> None:
        super().__init__(code)
        self.code = code
        self.rival = rival
        self.margin_ms = margin_ms
