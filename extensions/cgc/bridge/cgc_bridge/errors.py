"""The failures that the client can tell apart."""

from typing import Literal

Code = Literal[
    # The database.
    "locked",
    "permissions",
    "configuration",
    "server",
    "fallback",
    "damaged",
    "unopenable",
    "database",
    # The request.
    "unindexed",
    "unparsed",
    "refused",
    "query",
    "timeout",
    "failed",
]


class BridgeError(Exception):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
