"""Lists the calls and field uses that libclang binds in C and C++. The arguments are flags for the parser.

It needs clang's Python bindings, version 17 or later. A call counts if its name is written there, or it is
`T x(args)`. Operators, conversions, `T x;` and what a macro's body calls are optional.
"""

import os
import re
import sys
from collections import defaultdict
from typing import Any

from cursors import FUNCTIONS, Cursor, Entity, Kind, Spot, clang, library
from cursors import access_of, entity_of, is_in_named_type, name_in, overridden, spot_of, text_of, word
from truth import row, tracked_files

STRING_OR_NAME = re.compile(rb'"(?:\\.|[^"\\])*"|\b[A-Za-z_]\w*')
CALLEE = re.compile(rb"(?:typename\s+)?(?:\w*::)*(\w+)\s*[<({]")
MAKER = re.compile(rb"make_(unique|shared)<[\s\w:]*$")


class Oracle:
    def __init__(self, tracked: list[str]) -> None:
        self.tracked = set(tracked)
        self.visited: set[tuple[Entity, Any, bool]] = set()
        # A USR names a function across files. Several programs in one repository may each give it a body.
        self.usrs: dict[Entity, str] = {}
        self.bodies: dict[str, set[Entity]] = defaultdict(set)
        self.prototypes: dict[str, set[Entity]] = defaultdict(set)
        self.fields: set[Entity] = set()
        self.sites: set[tuple[str, Entity, Spot]] = set()
        self.overrides: set[tuple[Entity, Entity]] = set()
        self.library_calls: set[tuple[str, Spot]] = set()
        self.callees: set[Spot] = set()
        self.bound: set[Spot] = set()
        self.types: set[Spot] = set()
        self.macro_uses: set[tuple[Spot, int]] = set()
        self.inactive: set[tuple[str, int, int]] = set()

    def parse(self, source: str, flags: list[str]) -> None:
        standard = [] if source.endswith(".c") else ["-std=c++17"]
        options = clang.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        unit = clang.Index.create().parse(source, flags + standard, options=options)
        for diagnostic in unit.diagnostics:
            if diagnostic.severity >= diagnostic.Error:
                print(f"{source} is left out: {diagnostic.spelling}", file=sys.stderr)
                return
        included = {os.path.normpath(inclusion.include.name) for inclusion in unit.get_includes()}
        for path in self.tracked & included | {source}:
            row("file", path)
        skipped = library.clang_getAllSkippedRanges(unit).contents
        self.inactive.update((*spot_of(r.start)[:2], r.end.line) for r in skipped.ranges[: skipped.count])
        for top in unit.cursor.get_children():
            if not top.location.is_in_system_header:
                self.visit_top(top)

    def visit_top(self, top: Cursor) -> None:
        entity = entity_of(top)
        # A macro may write a prototype and the head of its body, which then have one place.
        key = (entity, top.kind, top.is_definition())
        if entity.spot.path not in self.tracked or key in self.visited:
            return
        self.visited.add(key)
        if top.kind == Kind.MACRO_DEFINITION:
            row("skip", entity.spot.path, entity.spot.line, top.extent.end.line)
        elif top.kind == Kind.MACRO_INSTANTIATION:
            self.macro_uses.add((entity.spot, spot_of(top.extent.end).offset))
        elif top.kind.is_declaration():
            self.visit(top, top, top, False)

    def visit(self, cursor: Cursor, parent: Cursor, owner: Cursor, is_first_child: bool) -> None:
        """The parent is never a parenthesis, and the owner is not an implicit conversion either."""
        kind = cursor.kind
        if kind in FUNCTIONS:
            self.declare(cursor)
        elif kind == Kind.FIELD_DECL and cursor.spelling and is_in_named_type(cursor):
            self.fields.add(entity_of(cursor))
        elif kind in (Kind.TYPE_REF, Kind.TEMPLATE_REF, Kind.NAMESPACE_REF):
            self.name_type(cursor)
        elif kind == Kind.CALL_EXPR:
            self.call(cursor, owner)
        elif kind in (Kind.MEMBER_REF_EXPR, Kind.MEMBER_REF, Kind.DECL_REF_EXPR):
            self.refer(cursor, parent, is_first_child)
        elif kind == Kind.UNEXPOSED_EXPR and cursor.type.kind == clang.TypeKind.INVALID:
            # These are the arguments in `new T(args)` or `T x(args)`, where T depends on a template's parameter.
            for sibling in parent.get_children():
                if sibling.kind in (Kind.TYPE_REF, Kind.TEMPLATE_REF):
                    self.add_unknown(sibling)
        for i, child in enumerate(cursor.get_children()):
            if kind == Kind.PAREN_EXPR:
                self.visit(child, parent, owner, is_first_child)
            else:
                self.visit(child, cursor, owner if kind == Kind.UNEXPOSED_EXPR else cursor, i == 0)

    def name_type(self, reference: Cursor) -> None:
        spot = spot_of(reference.location)
        self.types.add(spot)
        if spot.path in self.tracked and MAKER.search(text_of(spot.path), max(0, spot.offset - 80), spot.offset):
            self.add_unknown(reference)  # Its constructor is called inside the library's template.

    def declare(self, function: Cursor) -> None:
        entity, usr = entity_of(function), function.get_usr()
        self.usrs[entity] = usr
        (self.bodies if function.is_definition() else self.prototypes)[usr].add(entity)
        self.overrides.update((entity, entity_of(base)) for base in overridden(function))

    def refer(self, reference: Cursor, parent: Cursor, is_first_child: bool) -> None:
        target, spot = reference.referenced, spot_of(reference.location)
        if target is None or target.kind == Kind.OVERLOADED_DECL_REF:
            self.add_unknown(reference)
            return
        self.bound.add(spot)
        if target.kind == Kind.FIELD_DECL:
            is_written = spot.holds(word(target.spelling))
            kind = access_of(reference, parent, is_first_child) if is_written else "optional"
            self.sites.add((kind, entity_of(target), spot))
        elif target.kind in FUNCTIONS and spot not in self.callees:
            self.sites.add(("stored", entity_of(target.get_definition() or target), spot))

    def add_unknown(self, expression: Cursor) -> None:
        """The meaning of the expression's last name depends on a template's parameter."""
        path, line, end = spot_of(expression.extent.end)
        if path in self.tracked:
            start = max(0, end - 200)
            if name := re.search(rb"(\w+)(<.*>)?$", text_of(path)[start:end]):
                place = Spot(path, line, start + name.start()).place()
                row("unknown", name[1].decode(), *place)
                if expression.kind == Kind.TYPE_REF:  # It may be an alias of the class whose constructor is called.
                    aliased = expression.type.get_canonical().spelling.partition("<")[0] or name[1].decode()
                    row("unknown", aliased.rpartition("::")[2], *place)

    def call(self, call: Cursor, owner: Cursor) -> None:
        target, first = call.referenced, next(call.get_children(), None)
        if target is None and first is not None and name_in(first).kind == Kind.DECL_REF_EXPR:
            target = name_in(first).referenced  # libclang does not look through the brackets of `(f)(x)`.
        is_construction = target is not None and target.kind == Kind.CONSTRUCTOR
        spot = spot_of((call if is_construction or first is None else name_in(first)).location)
        if spot.path not in self.tracked:
            return
        if target is None or target.kind not in FUNCTIONS:
            row("indirect", *spot.place())
            start = spot_of(call.extent.start)
            is_open = target is None or target.kind == Kind.OVERLOADED_DECL_REF
            if is_open and start.path in self.tracked and (callee := CALLEE.match(text_of(start.path), start.offset)):
                row("unknown", callee[1].decode(), *start.place())
            for child in call.get_children() if target is None else ():
                if child.kind in (Kind.TYPE_REF, Kind.TEMPLATE_REF):
                    self.add_unknown(child)
            return
        self.callees.add(spot)
        entity = entity_of(target.get_definition() or target)
        if entity.spot.path not in self.tracked:
            self.library_calls.add((target.get_usr(), spot))
            return
        is_written = spot.holds(rb"(\w*::)*" + word(entity.name) + rb"\s*\)?\s*[(<{:]")
        if is_construction:
            if owner.kind == Kind.VAR_DECL and owner.location == call.location:
                is_written = spot.holds(word(owner.spelling) + rb"[({]")  # And not a macro that declares it.
            elif first is not None and first.kind.is_expression() and first.extent == call.extent:
                is_written = False  # A copy, or a conversion of something that starts with the class's name.
        self.sites.add(("call" if is_written else "optional", entity, spot))

    def meanings(self, entity: Entity) -> list[Entity]:
        """The bodies that a declaration may stand for, or its first prototype if there is none."""
        if entity not in self.usrs:
            return [entity] if entity in self.fields else []
        usr = self.usrs[entity]
        return [entity] if entity in self.bodies[usr] else sorted(self.bodies[usr]) or [min(self.prototypes[usr])]

    def print_sites(self) -> None:
        macros = {spot for spot, _ in self.macro_uses}
        for kind, entity, spot in self.sites:
            if spot in macros and entity in self.fields:
                kind = "optional"  # The macro only has the name of a field that its body uses.
            meanings = self.meanings(entity) if spot.path in self.tracked else []
            for target in meanings:
                if kind == "stored":
                    row(kind, target.key())
                else:  # Only the linker chooses among several bodies.
                    row(kind if len(meanings) == 1 else "optional", target.key(), *spot.place())
        for usr, spot in self.library_calls:
            # The repository may declare a library's function again, in a header that this file does not include.
            for declared in self.prototypes[usr] | self.bodies[usr]:
                for target in self.meanings(declared):
                    row("optional", target.key(), *spot.place())
        for method, base in self.overrides:
            for lower in self.meanings(method):
                for upper in self.meanings(base):
                    row("override", lower.key(), upper.key())

    def print_definitions(self) -> None:
        """What a macro declares is a definition only if something uses it by name."""
        named = {entity for kind, entity, _ in self.sites if kind not in ("optional", "stored")}
        used = {target for entity in named for target in self.meanings(entity)}
        for entity in self.usrs.keys() | self.fields:
            is_used = not used.isdisjoint(self.meanings(entity))
            if entity.spot.path in self.tracked and (is_used or entity.spot.holds(word(entity.name))):
                for whole in self.meanings(entity):
                    kind = "field" if entity in self.fields else "function" if whole == entity else "part"
                    row(kind, whole.key(), *entity.spot.place(), entity.name)

    def print_unseen(self) -> None:
        seen: dict[str, set[int]] = defaultdict(set)
        # A condition that goes on for several lines uses macros inside the range that it switches off.
        for spot in self.bound | {entity.spot for entity, kind, _ in self.visited if kind != Kind.MACRO_INSTANTIATION}:
            seen[spot.path].add(spot.line)
        for path, first, last in self.inactive:
            # Another file may have compiled these lines.
            if path in self.tracked and seen[path].isdisjoint(range(first + 1, last)):
                row("skip", path, first, last)
        macros = {spot for spot, _ in self.macro_uses}
        for (path, line, start), end in self.macro_uses:
            # A macro may drop an argument, or turn it into a string.
            text = text_of(path)
            if text.startswith(b"(", end):  # The macro stands for another, which takes the arguments.
                end = text.find(b"\n", end)
            for name in STRING_OR_NAME.finditer(text, start, end):
                spot = Spot(path, line + text.count(b"\n", start, name.start()), name.start())
                is_plain_type = spot in self.types and not spot.holds(rb"\w+\s*\(")
                if spot not in self.bound and spot not in macros and not is_plain_type and not name[0].startswith(b'"'):
                    row("unknown", name[0].decode(), *spot.place())


def main() -> None:
    sys.setrecursionlimit(10_000)
    tracked = tracked_files()
    oracle = Oracle(tracked)
    for source in tracked:
        if source.endswith((".c", ".cc", ".cpp", ".cxx")):
            oracle.parse(source, sys.argv[1:])
    oracle.print_definitions()
    oracle.print_sites()
    oracle.print_unseen()


if __name__ == "__main__":
    main()
