"""The data behind a `dense_resource`."""

from typing import final


@final
class Resource:
    """A named blob. It is equal only to itself, and `data` is None while there is none.

    A file gives the data after the attributes that refer to it, so the data can be set later.
    """

    __slots__ = ("alignment", "data", "name")

    def __init__(self, name: str, data: bytes | None = None, alignment: int = 1) -> None:
        self.name = name
        self.data = data
        self.alignment = alignment

    def __repr__(self) -> str:
        return f"<Resource {self.name}>"
