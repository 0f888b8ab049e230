"""Asks pyright for the declaration of the name in every call and decorator. It needs pyright-langserver on PATH.

`C()` calls the class and the first __init__ in its method resolution order. A union calls each member's method.
"""

import ast
import functools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from lsp import Server
from truth import Place, row, tracked_files

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Named = ast.Name | ast.Attribute
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
PROPERTY_DECORATORS = {"property", "cached_property", "setter", "getter", "deleter"}
# These bases leave construction to the classes after them.
BASES_WITHOUT_INIT = {"ABC", "Generic", "Protocol", "object"}


def name_of(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def definitions_in(scope: ast.AST) -> Iterator[Definition]:
    for child in ast.iter_child_nodes(scope):
        if isinstance(child, DEFINITIONS):
            yield child
        else:
            yield from definitions_in(child)


def merge(orders: list[list[Place]]) -> list[Place]:
    """The merge step of C3 linearisation."""
    merged: list[Place] = []
    while orders := [order for order in orders if order]:
        free = (order[0] for order in orders if not any(order[0] in other[1:] for other in orders))
        merged.append(next(free, orders[0][0]))
        orders = [[cls for cls in order if cls != merged[-1]] for order in orders]
    return merged


def library_key(path: str, line: int) -> str:
    return f"{Path(path).name}:{line}"


@functools.cache
def library_members(cls: Place) -> list[Definition]:
    """What a class outside the repository defines itself."""
    if not Path(cls.path).is_absolute():
        return []
    for node in definitions_in(ast.parse(Path(cls.path).read_bytes())):
        if node.lineno == cls.line:
            return list(definitions_in(node))
    return []


class Oracle:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.lines: dict[str, list[str]] = {}
        self.trees: dict[str, ast.Module] = {}
        # Each definition's place gives its key, which an overload shares with its implementation.
        self.keys: dict[Place, str] = {}
        self.names: set[str] = set()
        self.class_names: set[str] = set()
        # These have one name in one scope, as in the two branches of a `try`. pyright does not give them all.
        self.namesakes: dict[Place, list[Place]] = {}
        self.protocols: set[Place] = set()
        self.properties: set[Place] = set()
        self.members: dict[Place, dict[str, Place]] = {}
        self.bases: dict[Place, list[Place]] = {}

    def load(self, path: str) -> None:
        try:
            text = Path(path).read_text(encoding="utf-8-sig")
            self.trees[path] = ast.parse(text)
        except (SyntaxError, UnicodeDecodeError) as error:
            print(f"{path} is left out: {error}", file=sys.stderr)
            return
        self.lines[path] = text.split("\n")
        self.server.open(path, "python", text)
        row("file", path)
        self.define_all(path, self.trees[path])

    def place_of(self, path: str, node: Definition) -> Place:
        keyword = re.search(r"(def|class)\s+", self.lines[path][node.lineno - 1])
        assert keyword
        return Place(path, node.lineno, keyword.end() + 1)

    def define_all(self, path: str, scope: ast.AST) -> None:
        children = list(definitions_in(scope))
        last = {child.name: self.place_of(path, child) for child in children}
        if isinstance(scope, ast.ClassDef):
            self.members[self.place_of(path, scope)] = last
            self.class_names.add(scope.name)
        for child in children:
            place, decorators = self.place_of(path, child), {name_of(d) for d in child.decorator_list}
            whole = last[child.name] if "overload" in decorators else place
            self.keys[place] = whole.key()
            self.names.add(child.name)
            self.namesakes[place] = [self.place_of(path, other) for other in children if other.name == child.name]
            if decorators & PROPERTY_DECORATORS:
                self.properties.add(place)
            kind = "part" if whole != place else "other" if place in self.properties else "function"
            row(kind, whole.key(), *place, child.name)
            self.define_all(path, child)

    def text_to_end(self, path: str, node: Named) -> str:
        return self.lines[path][(node.end_lineno or node.lineno) - 1].encode()[: node.end_col_offset].decode()

    def site_of(self, path: str, node: Named) -> Place:
        return Place(path, node.end_lineno or node.lineno, len(self.text_to_end(path, node)) - len(name_of(node)) + 1)

    def ask(self, method: str, path: str, node: Named) -> list[Place]:
        last_character = len(self.text_to_end(path, node).encode("utf-16-le")) // 2 - 1
        found = self.server.places(method, path, node.end_lineno or node.lineno, last_character)
        return [Place(name, line, offset + 1) for name, line, offset in found]

    def find_bases(self, path: str, cls: ast.ClassDef) -> None:
        bases = self.bases[self.place_of(path, cls)] = []
        for written in cls.bases:
            base = written.value if isinstance(written, ast.Subscript) else written
            if name_of(base) == "Protocol":
                self.protocols.add(self.place_of(path, cls))
            if name_of(base) not in BASES_WITHOUT_INIT:
                found = self.ask("declaration", path, base) if isinstance(base, (ast.Name, ast.Attribute)) else []
                bases.append(found[-1] if found else Place(path, base.lineno, 0))

    def resolution_order(self, cls: Place, below: tuple[Place, ...] = ()) -> list[Place]:
        bases = [base for base in self.bases.get(cls, []) if base not in (cls, *below)]
        return [cls, *merge([*(self.resolution_order(base, (cls, *below)) for base in bases), bases])]

    def call_member(self, kind: str, cls: Place, name: str, site: Place) -> None:
        for ancestor in self.resolution_order(cls):
            if ancestor not in self.members:
                kind = "optional"  # A library's class may have the member itself.
            elif name in self.members[ancestor]:
                row(kind, self.keys[self.members[ancestor][name]], *site)
                return

    def call(self, path: str, callee: Named) -> None:
        site, found = self.site_of(path, callee), self.ask("declaration", path, callee)
        if not found:
            row("unknown", name_of(callee), *site)
            if name_of(callee) in self.class_names:
                row("unknown", "__init__", *site)
        for target in found:
            if target in self.properties:
                row("indirect", *site)
            elif target in self.keys:
                row("call", self.keys[target], *site)
                for namesake in set(self.namesakes[target]).difference(found):
                    row("optional", self.keys[namesake], *site)
                if target in self.members:
                    self.call_member("call", target, "__init__", site)
                    self.call_member("optional", target, "__new__", site)
            elif target.path in self.trees or name_of(callee) == "__class__":
                self.call_value(path, callee)
            elif name_of(callee) in self.names:
                row("call", library_key(target.path, target.line), *site)

    def call_value(self, path: str, callee: Named) -> None:
        """A variable is called, such as `cls`. What its type says of the value may be listed, and need not be."""
        site = self.site_of(path, callee)
        row("indirect", *site)
        for target in self.ask("typeDefinition", path, callee):
            if target in self.keys:
                row("optional", self.keys[target], *site)
            if target in self.members:
                for name in "__init__", "__new__", "__call__":
                    self.call_member("optional", target, name, site)

    def find_calls(self, path: str) -> None:
        nodes = list(ast.walk(self.trees[path]))
        callees = {node.func for node in nodes if isinstance(node, ast.Call)}
        callees.update(d for node in nodes if isinstance(node, DEFINITIONS) for d in node.decorator_list)
        receivers = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        for node in nodes:
            if not isinstance(node, (ast.Name, ast.Attribute)):
                if isinstance(node, ast.expr) and node in callees and not isinstance(node, ast.Call):
                    row("indirect", path, node.end_lineno or node.lineno, 1)
            elif node in callees:
                self.call(path, node)
            elif name_of(node) in self.names and node not in receivers:
                for target in self.keys.keys() & self.ask("declaration", path, node):
                    row("stored", self.keys[target])

    def find_overrides(self) -> None:
        for cls in self.members:
            # A subclass also relates the methods of two bases that know nothing of each other.
            order = [self.members[ancestor] for ancestor in self.resolution_order(cls) if ancestor in self.members]
            for i, members in enumerate(order):
                for later in order[i + 1 :]:
                    for name in members.keys() & later.keys() - {"__init__"}:
                        row("override", self.keys[members[name]], self.keys[later[name]])
            own = {name: self.keys[place] for members in reversed(order) for name, place in members.items()}
            own.pop("__init__", None)
            for protocol in self.protocols - {cls}:
                if self.members[protocol].keys() <= own.keys():
                    for name, place in self.members[protocol].items():
                        row("override", own[name], self.keys[place])
            for ancestor in self.resolution_order(cls):
                for member in library_members(ancestor):
                    if member.name in own:
                        row("override", own[member.name], library_key(ancestor.path, member.lineno))


def main() -> None:
    settings = {"python": {"pythonPath": sys.executable}, "python.analysis": {"autoSearchPaths": True}}
    oracle = Oracle(Server(["pyright-langserver", "--stdio"], Path.cwd(), settings))
    for path in tracked_files():
        oracle.load(path)
    for path, tree in oracle.trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                oracle.find_bases(path, node)
    for path in oracle.trees:
        oracle.find_calls(path)
    oracle.find_overrides()
    oracle.server.close()


if __name__ == "__main__":
    main()
