"""MLIR's own interfaces for ops, where a spec says all that they ask for."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from irdef.model import expr as e
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.expr import Primitive

from .tablegen import getter


def _file_of(stem: str) -> str:
    return f"mlir/Interfaces/{stem}.td"


@attrs.frozen
class Standard:
    name: str
    file: str = attrs.field(converter=_file_of)
    members: Sequence[str]
    covers: Sequence[str] = ()  # the spec's methods


def standard_interfaces(op: Op) -> list[Standard]:
    found = _function(op), _call(op), _branch(op), _destination_style(op), _loop(op)
    return [each for each in found if each]


def _implements(op: Op, name: str) -> bool:
    return any(each.is_builtin and each.python_name == name for each in op.ref.interfaces)


def _field_of(op: Op, method: str) -> Field | None:
    """The one field that a method gives, alone or in a list, or whose symbol it looks up."""
    bodies = [e.bare(each.body) for each in op.methods if each.name == method and each.body]
    match bodies:
        case (
            [e.FieldRef(_, field)]
            | [e.Items(_, (e.FieldRef(_, field),))]
            | [e.Intrinsic(_, Primitive.LOOKUP, (e.This(), e.FieldRef(_, field)))]
        ):
            return field
    return None


def _mutable(field: Field | None) -> str | None:
    if field and field.role is Role.OPERAND and field.arity in (Arity.ONE, Arity.VARIADIC):
        return f"::mlir::MutableOperandRange({getter(field)}Mutable())"
    return None


def _function(op: Op) -> Standard | None:
    body = _field_of(op, "function_body")
    if "FunctionLike" not in op.traits or op.having(Role.REGION) != (body,) or body is None:
        return None
    region, types = f"{getter(body)}()", "::llvm::ArrayRef<::mlir::Type>"
    members = [
        f"::mlir::Region *getCallableRegion() {{ return {region}.empty() ? nullptr : &{region}; }}",
        f"{types} getArgumentTypes() {{ return getFunctionType().getInputs(); }}",
        f"{types} getResultTypes() {{ return getFunctionType().getResults(); }}",
        f"bool isDeclaration() {{ return {region}.empty(); }}",
    ]
    [signature] = (each for each in op.fields if each.name == "function_type")
    if signature.constraint.text != "TypeAttrOf<FunctionType>":
        return None
    return Standard("FunctionOpInterface", "FunctionInterfaces", members, ["function_body"])


def _call(op: Op) -> Standard | None:
    callee, arguments = _field_of(op, "called_function"), _field_of(op, "call_arguments")
    operands = _mutable(arguments)
    if not (_implements(op, "CallOpInterface") and callee and callee.is_required and operands):
        return None
    name, callable_ = f"{getter(callee)}AttrName()", "::mlir::CallInterfaceCallable"
    members = [
        f"{callable_} getCallableForCallee() {{",
        f"  return (*this)->getAttrOfType<::mlir::SymbolRefAttr>({name});",
        "}",
        f"void setCalleeFromCallable({callable_} callee) {{",
        f"  (*this)->setAttr({name}, ::llvm::cast<::mlir::SymbolRefAttr>(callee));",
        "}",
        f"::mlir::MutableOperandRange getArgOperandsMutable() {{ return {operands}; }}",
        "::mlir::Operation::operand_range getArgOperands() { return getArgOperandsMutable(); }",
    ]
    for key, word in ("arg_attrs", "ArgAttrsAttr"), ("res_attrs", "ResAttrsAttr"):
        if all(field.name != key for field in op.fields):
            array = "::mlir::ArrayAttr"
            members += [
                f'{array} get{word}() {{ return (*this)->getAttrOfType<{array}>("{key}"); }}',
                f'void set{word}({array} all) {{ (*this)->setAttr("{key}", all); }}',
                f'::mlir::Attribute remove{word}() {{ return (*this)->removeAttr("{key}"); }}',
            ]
    covers = ["called_function", "call_arguments"]
    return Standard("CallOpInterface", "CallInterfaces", members, covers)


def _branch(op: Op) -> Standard | None:
    successors = op.having(Role.SUCCESSOR)
    passed = [_mutable(each.companion) for each in successors if each.arity is Arity.ONE]
    if not successors or len(passed) < len(successors) or not all(passed):
        return None
    *first, last = (f"return ::mlir::SuccessorOperands({each});" for each in passed)
    members = [
        "::mlir::SuccessorOperands getSuccessorOperands(unsigned index) {",
        *(f"  if (index == {index}) {each}" for index, each in enumerate(first)),
        f"  {last}",
        "}",
    ]
    return Standard("BranchOpInterface", "ControlFlowInterfaces", members)


def _destination_style(op: Op) -> Standard | None:
    name, inits = "DestinationStyleOpInterface", _mutable(_field_of(op, "dps_inits"))
    if not (_implements(op, name) and inits):
        return None
    members = [f"::mlir::MutableOperandRange getDpsInitsMutable() {{ return {inits}; }}"]
    return Standard(name, name, members, ["dps_inits", "dps_inputs"])


def _loop(op: Op) -> Standard | None:
    """Only its regions. Bounds and carried values stay methods of their own."""
    if not _implements(op, "LoopLikeOpInterface") or any(
        each.name == "loop_regions" for each in op.methods
    ):
        return None
    members = [
        "::llvm::SmallVector<::mlir::Region *> getLoopRegions() {",
        "  return ::llvm::to_vector(::llvm::make_pointer_range((*this)->getRegions()));",
        "}",
    ]
    return Standard("LoopLikeOpInterface", "LoopLikeInterface", members)
