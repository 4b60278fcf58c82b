"""What `copy` and `pickle` do with IR. Left alone, they would copy its links and tear it."""

from __future__ import annotations

from typing import NoReturn, Self

from ._errors import uncopyable


class Linked:
    """Part of a context's IR. It is copied only along with an op or region that holds it."""

    __slots__ = ()

    def __copy__(self) -> Self:
        raise uncopyable(self, "copy the op or region that holds it")

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.__copy__()

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"cannot pickle this {type(self).__name__}: IR lives in a context of this process; "
            "send its text, and parse that"
        )


class Shared(Linked):
    """Known by its identity, so copies of IR share it."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self
