"""The exceptions of rewriting."""

from irdef.runtime import IRError, ValidationError


class RewriteError(IRError):
    """A pattern or a fold that breaks the rules, or rewriting that does not end."""


class ConversionError(ValidationError):
    """A conversion that would leave illegal ops. `violations` has each op, and why it is left."""


class PipelineError(IRError):
    """A pipeline that cannot be read, or that does not fit the op it is run on."""
