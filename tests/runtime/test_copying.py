"""`copy`, `deepcopy` and `pickle` are true or are refused. Errors always pickle."""

import copy
import pickle

import pytest

import irdef
from irdef.dialects import arith, builtin, func
from irdef.rewrite import ConversionTarget, convert
from irdef.runtime import Context, InsertionPoint, IRError, IRMapping, NameLoc, equivalent

TEXT = """
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  return %x : i32
}"""


@pytest.fixture
def module():
    return Context(arith, func).parse(TEXT, "f.mlir")


def parts(module):
    _, function, multiply, _ = module.walk()
    block = function.body.entry
    return {
        "inner op": multiply,
        "result": multiply.result,
        "argument": block.arguments[0],
        "use": multiply.result.uses[0],
        "block": block,
        "operations": block.operations,
        "point": InsertionPoint(block),
    }


def test_a_part_is_not_copied_alone(module):
    for part in parts(module).values():
        with pytest.raises(TypeError, match="cannot copy"):
            copy.deepcopy(part)
    assert len(parts(module)["argument"].uses) == 2


def test_a_part_follows_the_copy_of_its_holder(module):
    context, twin, found = copy.deepcopy((module.context, module, parts(module)))
    assert context is twin.context and twin is not module and equivalent(twin, module)
    for name in ("inner op", "result", "argument", "use", "block"):
        assert found[name] == parts(twin)[name] != parts(module)[name]


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_copies_are_independent(module, duplicate):
    function = next(module.walk(func.FuncOp))
    before = str(module)
    region, attributes = duplicate(function.body), duplicate(function.attributes)
    assert region.parent is None and len(region.entry.operations) == 2
    region.entry.last.erase()
    attributes.clear()
    assert str(module) == before


def test_a_copied_mapping_learns_alone(module):
    mapping = IRMapping()
    module.clone(copy.copy(mapping))
    assert parts(module)["result"] not in mapping


def test_ir_is_not_pickled(module):
    others = [module, module.context, module.location, module.regions[0], arith.dialect]
    for part in [*parts(module).values(), *others]:
        with pytest.raises(TypeError, match="send its text"):
            pickle.dumps(part)


def test_an_affine_expression_pickles():
    expression = builtin.AffineExpr.dimension(0) * 2 + 1
    assert pickle.loads(pickle.dumps(expression)) in {expression}


def fail_with_a_name(module, folder):
    raise IRError("no", NameLoc.get("here", module.location))


def fail_to_load(module, folder):
    (folder / "bad.irdef").write_text("dialect bad; op x { operand a: Nothing; }")
    irdef.load(folder / "bad.irdef")


@pytest.mark.parametrize(
    "fail",
    [
        lambda module, _: module.context.parse("module {"),
        lambda module, _: module.context.parse("module @a {} module @a {}"),
        lambda module, _: module.context.parse('"x.y"() : () -> ()'),
        lambda module, _: convert(module, ConversionTarget(illegal=[arith.MulIOp]), []),
        fail_with_a_name,
        fail_to_load,
    ],
)
def test_errors_pickle(module, tmp_path, fail):
    with pytest.raises(IRError) as caught:
        fail(module, tmp_path)
    error = caught.value
    error.add_note("a note")
    twin = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(error))))
    assert (type(twin), str(twin), twin.message) == (type(error), str(error), error.message)
    assert (str(twin.location), twin.__notes__) == (str(error.location), error.__notes__)
    for (name, why), (op, reason) in zip(
        getattr(twin, "violations", ()), getattr(error, "violations", ()), strict=True
    ):
        assert (name, why) == (op.name, reason)
