import pytest

from irdef import dialects
from irdef.runtime import Context

SPEC = """
dialect t { hooks ".t_hooks"; hook materialize_constant; }

op number { traits Pure, ConstantLike; attr value: I32Attr; result result: i32;
  format "$value attr-dict"; }
op add { traits Pure, Commutative; operand lhs: i32; operand rhs: i32; result result: i32;
  hook fold; format "$lhs `,` $rhs attr-dict"; }
op sub { traits Pure; operand lhs: i32; operand rhs: i32; result result: i32;
  format "$lhs `,` $rhs attr-dict"; }
op neg { traits Pure, Involution; operand input: i32; result result: i32;
  format "$input attr-dict"; }
op abs { traits Pure, Idempotent; operand input: i32; result result: i32;
  format "$input attr-dict"; }
op divmod { traits Pure; operand lhs: i32; operand rhs: i32; result div: i32; result mod: i32;
  hook fold; format "$lhs `,` $rhs attr-dict"; }
op wrong { operand input: i32; result result: i64; hook fold; format "$input attr-dict"; }
op cell { result result: index; effects allocate(result); format "attr-dict"; }
op get { operand cell: index; result result: i32; effects read(cell); format "$cell attr-dict"; }
op set { operand cell: index; operand value: i32; effects write(cell); hook fold;
  format "$cell `,` $value attr-dict"; }
op group { traits RecursiveMemoryEffects, NoTerminator; region body(): SizedRegion<1>;
  format "$body attr-dict-with-keyword"; }
op launch { traits KeepsConstants, NoTerminator; region body(): SizedRegion<1>;
  format "$body attr-dict-with-keyword"; }
"""
HOOKS = """
from irdef.dialects import builtin
from . import t

def materialize_constant(value, type_):
    return t.NumberOp(value) if value.value < 1000 else None

def add_op_fold(op, constants):
    lhs, rhs = constants
    if lhs is not None:
        return builtin.IntegerAttr.get(lhs.value + rhs.value, lhs.type)
    return op.lhs if rhs is not None and rhs.value == 0 else None

def divmod_op_fold(op, constants):
    if None in constants:
        return None
    parts = divmod(constants[0].value, constants[1].value)
    return [builtin.IntegerAttr.get(part, op.lhs.type) for part in parts]

def wrong_op_fold(op, constants):
    return op.input

def set_op_fold(op, constants):
    if isinstance(op.value.owner, t.AbsOp):
        op.value = op.value.owner.input
"""


@pytest.fixture(scope="session")
def t(load_spec):
    return load_spec(SPEC, {"t_hooks.py": HOOKS})


@pytest.fixture
def ctx(t):
    with Context(t, loader=dialects.find, allow_unregistered=True) as context:
        yield context


@pytest.fixture
def function(ctx):
    """`function(body)` gives a module with a function of `%x` and `%y`."""
    return lambda body: ctx.parse(f"func.func @f(%x: i32, %y: i32) -> i32 {{\n{body}\n}}", "f.mlir")


@pytest.fixture
def lines():
    """`lines(module)` verifies, and gives the lines of the body of the module's one function."""

    def of(module):
        module.verify()
        return [line.strip() for line in str(module).rstrip().splitlines()[2:-2]]

    return of
