"""Prints the rows of a truth file. The package bench/accuracy/truth describes them."""

import sys
from typing import NamedTuple


class Place(NamedTuple):
    """Where a name is written. Lines and columns count from 1, columns in characters."""

    path: str
    line: int
    column: int

    def key(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


def row(*fields: str | int) -> None:
    print(*fields, sep="\t")


def tracked_files() -> list[str]:
    """The files to check, which come on standard input, one a line."""
    return sys.stdin.read().splitlines()
