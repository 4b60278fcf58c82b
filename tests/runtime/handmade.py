"""Small dialects written by hand, so that the runtime is tested apart from the generator."""

from irdef.runtime import (
    Attribute,
    Dialect,
    Effect,
    EffectKind,
    Operation,
    OpInterface,
    SymbolTable,
    Type,
    VerifyError,
)
from irdef.runtime.support import unique


class BoxType(Type):
    """Holds any one parameter."""

    __slots__ = ("content",)
    NAME = "hand.box"
    PARAMETERS = ("content",)

    @classmethod
    def get(cls, content=None, *, context=None):
        return unique(cls, (content,), context)

    def _print(self, printer):
        printer.write(f"<{self.content}>")


class EvenAttr(Attribute):
    """An even number, of which only the magnitude is kept."""

    __slots__ = ("value",)
    NAME = "hand.even"
    PARAMETERS = ("value",)

    @classmethod
    def get(cls, value, *, context=None):
        return unique(cls, (value,), context)

    def _verify(self):
        if self.value % 2:
            raise VerifyError(f"{self.value} is odd")

    def _canonical(self):
        return self if self.value >= 0 else self.get(-self.value, context=self.context)


class Costly(OpInterface):
    __slots__ = ()


class MakeOp(Operation, Costly):
    """Gives a box, and is legal only under the profile `boxes`."""

    __slots__ = ()
    NAME = "hand.make"
    TRAITS = frozenset({"NoMemoryEffect"})

    def _check(self):
        if len(self.results) != 1:
            raise VerifyError("needs one result")

    def _result_classes(self, index):
        return (BoxType,)

    def _violations(self, profiles):
        if "boxes" not in profiles:
            yield "needs the profile boxes"


class StoreOp(Operation):
    __slots__ = ()
    NAME = "hand.store"

    def _effects(self):
        return (Effect(EffectKind.WRITE, self.operands[0]),)


class StoreCost(Costly):
    def __init__(self, op):
        self.op = op


class GroupOp(Operation):
    """Holds ordered ops, and blames one of them that is marked `bad`."""

    __slots__ = ()
    NAME = "hand.group"
    TRAITS = frozenset({"NoTerminator", "RecursiveMemoryEffects"})

    def _verify_regions(self):
        for block in self.regions[0].blocks:
            if block.last is not None and "bad" in block.last.attributes:
                raise VerifyError("ends badly", block.last.location)


hand = Dialect(
    "hand",
    ops=(MakeOp, StoreOp, GroupOp),
    types=(BoxType,),
    attributes=(EvenAttr,),
    profiles=("boxes", "other"),
    implementations=((Costly, StoreOp, StoreCost),),
)


# Stand-ins for some of MLIR's ops: only their traits and symbol uses, for comparing verifiers.


class FuncOp(Operation):
    __slots__ = ()
    NAME = "func.func"
    TRAITS = frozenset({"IsolatedFromAbove", "Symbol"})
    PROPERTIES = ("function_type", "sym_name", "sym_visibility")


class ReturnOp(Operation):
    __slots__ = ()
    NAME = "func.return"
    TRAITS = frozenset({"Terminator"})


class CallOp(Operation):
    __slots__ = ()
    NAME = "func.call"
    PROPERTIES = ("callee",)

    def _verify_symbols(self):
        if not isinstance(SymbolTable.lookup(self, self.attributes["callee"]), FuncOp):
            raise VerifyError("calls no function")


class ExecuteRegionOp(Operation):
    __slots__ = ()
    NAME = "scf.execute_region"


class YieldOp(Operation):
    __slots__ = ()
    NAME = "scf.yield"
    TRAITS = frozenset({"Terminator"})


STAND_INS = (
    Dialect("func", ops=(FuncOp, ReturnOp, CallOp)),
    Dialect("scf", ops=(ExecuteRegionOp, YieldOp)),
)
