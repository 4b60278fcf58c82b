import copy
import enum
import struct

import pytest

from irdef.runtime import (
    CallSiteLoc,
    Context,
    FileLineColLoc,
    FusedLoc,
    IRError,
    NameLoc,
    UnknownLoc,
    VerifyError,
)

from .handmade import BoxType, EvenAttr, hand


@pytest.fixture(autouse=True)
def ctx():
    with Context(hand) as context:
        yield context


class Level(enum.IntEnum):
    ONE = 1


class Plain(enum.Enum):
    ONE = 1


def nan(payload):
    return struct.unpack("d", struct.pack("Q", 0x7FF8_0000_0000_0000 | payload))[0]


@pytest.mark.parametrize("wrap", [lambda x: x, lambda x: [x], lambda x: (2, [[x]])])
def test_values_that_python_calls_equal_stay_apart(wrap):
    def values():
        ones = [1, 1.0, True, Level.ONE, Plain.ONE]
        return [*ones, 0, 0.0, -0.0, False, None, nan(1), nan(2), "a", b"a", ()]

    boxes = [BoxType.get(wrap(value)) for value in values()]
    assert len(set(boxes)) == len(boxes)
    assert boxes == [BoxType.get(wrap(value)) for value in values()]
    assert boxes == [BoxType.get(box.content) for box in boxes]


def test_sequences_are_frozen():
    given = [1, [2, range(2)], bytearray(b"x")]
    box = BoxType.get(given)
    given.clear()
    assert box.parameters == ((1, (2, (0, 1)), b"x"),)
    assert box is BoxType.get(box.content)


@pytest.mark.parametrize("content", [{}, [{1}]])
def test_unhashable_parameter(content):
    with pytest.raises(VerifyError, match="hashable"):
        BoxType.get(content)


def test_immutable():
    box = BoxType.get(1)
    with pytest.raises(AttributeError, match="immutable"):
        box.content = 2
    with pytest.raises(AttributeError, match="immutable"):
        del box.content
    with pytest.raises(IRError, match=r"BoxType\.get"):
        BoxType(1)
    assert copy.copy(box) is copy.deepcopy(box) is box
    assert repr(box) == "BoxType(!hand.box<1>)"


def test_verified_and_canonical():
    for _ in range(2):
        with pytest.raises(VerifyError, match="3 is odd"):
            EvenAttr.get(3)
        assert EvenAttr.get(-4) is EvenAttr.get(4)


def test_context_comes_from_parameters_then_keyword_then_current(ctx):
    other = Context(hand)
    theirs = BoxType.get(context=other)
    assert BoxType.get().context is ctx
    assert theirs.context is BoxType.get([[theirs]]).context is other
    with pytest.raises(IRError, match="another context"):
        BoxType.get([theirs, BoxType.get()])
    with pytest.raises(IRError, match="another context"):
        BoxType.get(theirs, context=ctx)


def test_walk_is_pre_order_and_meets_each_once(ctx):
    outer = BoxType.get([ctx.parse_type("tuple<() -> i8, i8>"), [EvenAttr.get(2)]])
    assert [str(item) for item in outer.walk()][1:] == [
        "tuple<() -> i8, i8>",
        "() -> i8",
        "i8",
        "#hand.even",
    ]
    assert list(outer.walk(EvenAttr)) == [EvenAttr.get(2)]


def test_replace_reaches_through_dialects_and_asks_once(ctx):
    i8, i16 = ctx.parse_type("i8"), ctx.parse_type("i16")
    box = BoxType.get([ctx.parse_type("(i8) -> tuple<i8>"), [i8, 1.0]])
    asked = []
    wider = box.replace(lambda item: asked.append(item) or (i16 if item is i8 else None))
    assert wider is BoxType.get([ctx.parse_type("(i16) -> tuple<i16>"), [i16, 1.0]])
    assert asked == list(box.walk())
    with pytest.raises(IRError, match="expected a type"):
        box.replace(lambda item: EvenAttr.get(2) if item is i8 else None)


def test_nesting_limit():
    box = innermost = BoxType.get()
    for _ in range(999):
        box = BoxType.get(box)
    assert len(list(box.walk())) == 1000
    assert list(box.replace(lambda b: BoxType.get(7) if b is innermost else None).walk())[-1] is (
        BoxType.get(7)
    )
    with pytest.raises(VerifyError, match="nesting limit of 1,000"):
        BoxType.get(box)


def test_deep_plain_lists_are_refused():
    content = []
    for _ in range(50_000):
        content = [content]
    with pytest.raises(VerifyError, match="nesting limit"):
        BoxType.get(content)


def test_doubling_meets_the_size_limit():
    box = BoxType.get()
    with pytest.raises(VerifyError, match="size limit"):
        for _ in range(40):
            box = BoxType.get([box, box])


def test_fused_locations_simplify():
    a, b, unknown = NameLoc.get("a"), NameLoc.get("b"), UnknownLoc.get()
    assert FusedLoc.get([]) is unknown
    assert FusedLoc.get([a, unknown, a]) is a
    assert FusedLoc.get([FusedLoc.get([a, b]), a]).locations == (a, b)
    tagged = FusedLoc.get([a], EvenAttr.get(2))
    assert FusedLoc.get([tagged, b]).locations == (tagged, b)
    assert FusedLoc.get([], EvenAttr.get(2)).locations == (unknown,)


def test_errors_show_the_first_place_in_a_location():
    place = FileLineColLoc.get("a.toy", 3, 7, end_column=9)
    call = CallSiteLoc.get(NameLoc.get("f", place), FileLineColLoc.get("b.toy", 1, 1))
    assert str(IRError("bad", call)) == "a.toy:3:7: error: bad"
    assert str(IRError("bad", NameLoc.get("f"))) == "bad"


@pytest.mark.parametrize("arguments", [(1, 1, 1), ("f", -1, 1), ("f", 1, 2**32), ("f", True, 1)])
def test_bad_file_location(arguments):
    with pytest.raises(VerifyError):
        FileLineColLoc.get(*arguments)
