"""Threads with their own modules do not disturb each other."""

import contextvars
import gc
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from irdef.dialects import arith, builtin, find
from irdef.rewrite import apply_patterns, pattern
from irdef.runtime import Block, Context, InsertionPoint, IRError, Operation

TEXT = "%0 = arith.constant 1 : i32"


def in_another_thread(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result(timeout=60)


def during_a_pass(context, action):
    @pattern
    def never(op: arith.ConstantOp, rewriter) -> bool:
        action()
        return False

    apply_patterns(context.parse(TEXT + '\n"x.use"(%0) : (i32) -> ()'), [never])


@pytest.fixture
def context():
    return Context(arith, allow_unregistered=True)


def test_a_pass_leaves_what_another_thread_makes(context):
    block, model = Block(), context.parse(TEXT)

    def build():
        with context, InsertionPoint(block):
            Operation.create("x.made")
        block.append(model.clone())

    during_a_pass(context, lambda: in_another_thread(build))
    assert [op.name for op in block.operations][:2] == ["x.made", "builtin.module"]


def test_a_thread_that_inherits_variables_inherits_no_place(context):
    def build():
        with pytest.raises(IRError, match="no current context"):
            Context.current()
        return Operation.create("x.made", context=context)

    with context, InsertionPoint(Block()):
        inherited = contextvars.copy_context()
        assert in_another_thread(lambda: inherited.run(build)).parent_block is None
        assert inherited.run(Context.current) is context  # as in a task of asyncio


def test_a_loader_is_asked_once():
    asked, both = [], threading.Barrier(2)

    def loader(name):
        asked.append(name)
        with pytest.raises(threading.BrokenBarrierError):
            both.wait(0.1)
        return find(name)

    context = Context(loader=loader)
    with ThreadPoolExecutor(2) as pool:
        one, two = pool.map(lambda text: str(context.parse(text)), [TEXT] * 2)
    assert (one, asked) == (two, ["arith"])


def test_racing_threads_get_one_type(context):
    def make(_):
        return [builtin.IntegerType.get(width, context=context) for width in range(2000)]

    with ThreadPoolExecutor(4) as pool:
        first, *rest = pool.map(make, range(4))
    assert rest == [first] * 3


def test_pauses_of_the_collector_do_not_overlap(context):
    seen = []

    def look():
        seen.append(gc.isenabled())

    def other():
        during_a_pass(context, look)

    during_a_pass(context, lambda: (look(), in_another_thread(other)))
    assert seen[:2] == [False, True] and gc.isenabled()


def test_a_recursion_limit_set_meanwhile_stays():
    before = sys.getrecursionlimit()
    context = Context(loader=lambda name: sys.setrecursionlimit(before + 7) or find(name))
    try:
        context.parse(TEXT)
        assert sys.getrecursionlimit() == before + 7
    finally:
        sys.setrecursionlimit(before)
