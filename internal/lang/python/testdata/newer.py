lazy import json
lazy from shop import Cart


def first[T: Cart = Cart, *Rest = *tuple[int], **P = [int]](items: list[T]) -> T:
    try:
        return t"{render(items)}"
    except KeyError, IndexError, Empty:
        return {**row for row in rows(items)}


class Box[T = Cart]:
    def all(self):
        return [*rows(self), *(cell for cell in cells())]


type Pair[T = int] = tuple[T, T]
halve = lambda n: n // 2
