"""irdef turns a dialect spec into a typed Python module for MLIR-compatible IR."""

from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = ["SpecError", "load"]

if TYPE_CHECKING:
    from ._loader import SpecError, load
else:

    def __getattr__(name: str) -> object:
        # The compiler loads on first use, so that generated modules start without it.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _loader

        return getattr(_loader, name)
