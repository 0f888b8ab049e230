"""Things for sale."""
import os.path, json as codec
from . import storage
from ..money import Cents as Money, parse
from .legacy import *

MAX_ITEMS: int = 10
registry = storage.Registry()


@dataclass(frozen=True)
class Cart(Base, Generic[T], metaclass=Meta):
    """A cart.

    It holds lines.
    """

    owner: "User | None" = None

    def __init__(self, shelf: storage.Shelf, *lines: Line, size=3, **extra):
        self.shelf = shelf
        super().__init__()

    @property
    def total(self) -> Optional[Money]:
        return sum(line.price() for line in self.lines)

    @total.setter
    def total(self, value):
        self.shelf.put(f"{parse(value)} parse", key=lambda a: a.rank)

    @staticmethod
    async def _load(path):
        from .disk import read as slurp

        with Session() as session, other():
            first, (second, _) = await session.get(), slurp(path)
        try:
            first.save()
        except IOError as error:
            error.log()

        def inner():
            return Cart() if (n := first.count()) else None

        return inner().total


if os.name == "nt":
    def home(): ...
