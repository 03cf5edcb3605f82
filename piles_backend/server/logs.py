"""One line a record, in UTC, with nothing in it that would let its reader sign in."""

import logging
import re
import time

SIGN_IN_LINK = re.compile(r"(/account/link/)[^\s/\"']+")
QUERY_STRING = re.compile(r"([\w/]\?)[^\s\"']+")
URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)[^\s/]+(?=@)")
LONGEST_MESSAGE = 2000


class DiscreetFormatter(logging.Formatter):
    converter = staticmethod(time.gmtime)

    def __init__(self) -> None:
        super().__init__(
            "%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ"
        )

    def formatMessage(self, record: logging.LogRecord) -> str:
        record.message = record.message[:LONGEST_MESSAGE]  # A client chooses the length of a path.
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in (SIGN_IN_LINK, QUERY_STRING, URL_PASSWORD):
            text = secret.sub(r"\1[hidden]", text)
        return text
