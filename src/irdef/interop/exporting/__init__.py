"""A resolved dialect as ODS or as IRDL, with a warning for each thing that is lost on the way."""

from .irdl import to_irdl
from .losses import Export, InexpressibleError
from .ods import to_ods

__all__ = ["Export", "InexpressibleError", "to_irdl", "to_ods"]
