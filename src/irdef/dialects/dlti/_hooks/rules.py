"""The rules for attributes that other dialects' ops hold under a name of dlti's."""

from __future__ import annotations

from irdef.dialects import builtin, dlti
from irdef.runtime import Attribute, Operation, Type, VerifyError

_HELD = (dlti.DataLayoutSpecAttr, dlti.TargetSystemSpecAttr, dlti.MapAttr)
_KEYS = (
    "alloca_memory_space",
    "default_memory_space",
    "endianness",
    "function_pointer_alignment",
    "global_memory_space",
    "legal_int_widths",
    "mangling_mode",
    "program_memory_space",
    "stack_alignment",
)


def verify_attribute(op: Operation, name: str, value: Attribute) -> None:
    names = [each.NAME for each in _HELD]
    if name not in names:
        raise VerifyError(f"has an attribute '{name}', but dlti knows only {', '.join(names)}")
    if name != value.NAME:
        raise VerifyError(f"needs a #{name} as its '{name}', but has {value}")
    if isinstance(value, dlti.DataLayoutSpecAttr) and isinstance(op, builtin.ModuleOp):
        for entry in value.entries:
            if isinstance(entry.key, builtin.StringAttr):
                _verify_named(entry.key.value, entry.value)
                _verify_against_outer_layouts(op, entry)
            elif not _takes_layout(entry.key.value, entry):
                raise VerifyError(f"cannot have {entry.value} as the data layout of {entry.key}")


def _verify_named(key: str, value: Attribute) -> None:
    dialect, dot, name = key.partition(".")
    if dot and dialect in value.context.dialects and (dialect != "dlti" or name not in _KEYS):
        raise VerifyError(f"has the unknown key '{key}' in its data layout")
    is_order = isinstance(value, builtin.StringAttr) and value.value in ("big", "little")
    if key == "dlti.endianness" and not is_order:
        raise VerifyError(f'needs "big" or "little" as its endianness, but has {value}')


def _verify_against_outer_layouts(op: Operation, entry: dlti.DataLayoutEntryAttr) -> None:
    outer = op.parent
    while outer is not None:
        layout = outer.attributes.get("dlti.dl_spec")
        theirs = layout.query(entry.key) if isinstance(layout, dlti.DataLayoutSpecAttr) else None
        if theirs not in (None, entry.value):
            raise VerifyError(f"has another {entry.key} than a module around it")
        outer = outer.parent


def _takes_layout(type_: Type, entry: dlti.DataLayoutEntryAttr) -> bool:
    if isinstance(type_, builtin.IndexType):
        return isinstance(entry.value, builtin.IntegerAttr)
    if isinstance(type_, builtin.IntegerType | builtin.FloatType):
        return entry.gives_alignments((1, 2), 0)
    if isinstance(type_, dlti.DataLayoutTypeInterface):
        return type_.takes_layout(entry)
    return isinstance(type_, builtin.OpaqueType)
