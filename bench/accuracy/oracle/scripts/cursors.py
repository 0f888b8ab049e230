"""What libclang's cursors and locations say, in the terms of a truth file."""

import ctypes
import functools
import importlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from truth import Place

# The bindings have no type information, and need not be installed for this file to be checked.
clang: Any = importlib.import_module("clang.cindex")
Kind, library = clang.CursorKind, clang.conf.lib
Cursor = Any
FUNCTIONS = {Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.CONSTRUCTOR, Kind.FUNCTION_TEMPLATE}
RECORDS = {Kind.STRUCT_DECL, Kind.UNION_DECL, Kind.CLASS_DECL, Kind.CLASS_TEMPLATE}
ARRAYS = {clang.TypeKind.CONSTANTARRAY, clang.TypeKind.INCOMPLETEARRAY}
# Values of CXBinaryOperatorKind and CXUnaryOperatorKind.
ASSIGNMENT, INCREMENTS_AND_DECREMENTS = 22, range(1, 5)


class Ranges(ctypes.Structure):
    _fields_ = [("count", ctypes.c_uint), ("ranges", ctypes.POINTER(clang.SourceRange))]


library.clang_getAllSkippedRanges.restype = ctypes.POINTER(Ranges)


class Spot(NamedTuple):
    path: str
    line: int
    offset: int

    def place(self) -> Place:
        text = text_of(self.path)
        before = text[text.rfind(b"\n", 0, self.offset) + 1 : self.offset]
        return Place(self.path, self.line, len(before.decode(errors="replace")) + 1)

    def holds(self, pattern: bytes) -> bool:
        return self.path != "" and re.compile(pattern).match(text_of(self.path), self.offset) is not None


class Entity(NamedTuple):
    """One declaration. A macro can put several at one spot."""

    spot: Spot
    name: str

    def key(self) -> str:
        return f"{self.spot.place().key()}:{self.name}"


@functools.cache
def text_of(path: str) -> bytes:
    return Path(path).read_bytes()


def spot_of(location: Any) -> Spot:
    """For a macro's argument this is where the argument is written, and for its body where the macro is used."""
    line, offset = ctypes.c_uint(), ctypes.c_uint()
    library.clang_getFileLocation(location, None, ctypes.byref(line), None, ctypes.byref(offset))
    return Spot(os.path.normpath(location.file.name) if location.file else "", line.value, offset.value)


def entity_of(cursor: Cursor) -> Entity:
    return Entity(spot_of(cursor.location), re.sub(r"(?<=\w)(?<!operator)<.*", "", cursor.spelling))


def word(name: str) -> bytes:
    return re.escape(name.encode()) + rb"\b"


def overridden(method: Cursor) -> Iterator[Cursor]:
    found, count = ctypes.POINTER(clang.Cursor)(), ctypes.c_uint()
    library.clang_getOverriddenCursors(method, ctypes.byref(found), ctypes.byref(count))
    for base in found[: count.value]:
        base._tu = method._tu
        yield base
        yield from overridden(base)


def is_in_named_type(field: Cursor) -> bool:
    owner = field.semantic_parent
    while owner.kind in RECORDS and library.clang_Cursor_isAnonymous(owner):
        owner = owner.semantic_parent
    return owner.kind in RECORDS


def access_of(member: Cursor, parent: Cursor, is_first_child: bool) -> str:
    if member.kind == Kind.MEMBER_REF:
        is_designator = spot_of(member.location).holds(rb"\w+\s*=")
        return "write" if is_designator or parent.kind == Kind.CONSTRUCTOR else "use"
    if parent.kind == Kind.UNEXPOSED_EXPR:  # The conversion that loads the value.
        return "use" if member.type.get_canonical().kind in ARRAYS else "read"
    if parent.kind == Kind.UNARY_OPERATOR:
        return "write" if library.clang_getCursorUnaryOperatorKind(parent) in INCREMENTS_AND_DECREMENTS else "use"
    is_assignment = parent.kind == Kind.COMPOUND_ASSIGNMENT_OPERATOR or (
        parent.kind == Kind.BINARY_OPERATOR and library.clang_getCursorBinaryOperatorKind(parent) == ASSIGNMENT
    )
    return "write" if is_assignment and is_first_child else "use"


def name_in(callee: Cursor) -> Cursor:
    while callee.kind in (Kind.UNEXPOSED_EXPR, Kind.PAREN_EXPR) and (inner := next(callee.get_children(), None)):
        callee = inner
    return callee
