import gc
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import irdef
from irdef.dialects import builtin
from irdef.runtime import (
    Context,
    Dialect,
    DialectNotLoadedError,
    IRError,
    NotRegisteredError,
    Operation,
    ParseError,
)
from irdef.runtime.support import Hooks

from .handmade import BoxType, EvenAttr, MakeOp, hand

USES = {
    "build type": lambda ctx: BoxType.get(context=ctx),
    "build attribute": lambda ctx: EvenAttr.get(2, context=ctx),
    "build op": lambda ctx: Operation.create(MakeOp, context=ctx),
    "build op by name": lambda ctx: Operation.create("hand.make", context=ctx),
    "parse type": lambda ctx: ctx.parse_type("!hand.box"),
    "parse attribute": lambda ctx: ctx.parse_attribute("#hand.even"),
    "parse op": lambda ctx: ctx.parse('"hand.make"() : () -> i32'),
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_not_loaded_differs_from_not_registered(use):
    with pytest.raises(DialectNotLoadedError, match=r"'hand'.*Context\("):
        use(Context())
    for allow in (False, True):
        with pytest.raises(NotRegisteredError, match=r"'hand' is loaded.*Dialect\("):
            use(Context(Dialect("hand"), allow_unregistered=allow))


def test_a_near_name_is_suggested():
    with pytest.raises(NotRegisteredError, match=r"did you mean 'hand\.store'"):
        Operation.create("hand.stor", context=Context(hand))


def test_a_second_class_of_one_name_is_not_registered():
    class Twin(BoxType):
        __slots__ = ()

    with pytest.raises(NotRegisteredError, match="another class"):
        Twin.get(context=Context(hand))
    with pytest.raises(IRError, match="both named"):
        Dialect("hand", types=[BoxType, Twin])


def test_a_dialect_checks_its_members():
    with pytest.raises(IRError, match="subclasses of Operation"):
        Dialect("hand", ops=[BoxType])
    with pytest.raises(IRError, match="cannot be in the dialect 'other'"):
        Dialect("other", types=[BoxType])
    with pytest.raises(IRError, match="expected a Dialect"):
        Context(sys)


def test_explicit_dialects_win_over_imports():
    user, bare = Dialect("user", imports=[hand]), Dialect("hand")
    assert Context(user).dialects["hand"] is hand
    assert Context(user, bare).dialects["hand"] is bare
    ctx = Context(hand, hand)
    with pytest.raises(IRError, match="two different dialects"):
        ctx.load(user, bare)
    assert sorted(ctx.dialects) == ["builtin", "hand"]


def test_the_loader_is_asked_once_on_first_use():
    asked = []
    ctx = Context(
        allow_unregistered=True, loader=lambda n: asked.append(n) or {"hand": hand}.get(n)
    )
    ctx.parse('"x.a"() : () -> ()\n"x.b"() : () -> ()')
    assert BoxType.get(context=ctx).context is ctx
    assert asked == ["x", "hand"]


def test_with_is_re_entrant_and_per_thread():
    outer, inner, seen = Context(), Context(), []

    def look_from_another_thread():
        with pytest.raises(IRError) as caught:
            Context.current()
        seen.append(caught.value)

    with outer:
        with inner, outer:
            assert Context.current() is outer
        with inner:
            thread = threading.Thread(target=look_from_another_thread)
            thread.start()
            thread.join()
            assert Context.current() is inner
        assert Context.current() is outer
    assert seen
    with pytest.raises(IRError, match="no current context"):
        Context.current()


@pytest.mark.parametrize("collecting", [True, False])
def test_parsing_restores_the_interpreter(collecting):
    limit = sys.getrecursionlimit()
    (gc.enable if collecting else gc.disable)()
    try:
        with pytest.raises(ParseError):
            Context().parse("module {")
        assert (gc.isenabled(), sys.getrecursionlimit()) == (collecting, limit)
    finally:
        gc.enable()


@pytest.fixture
def package(tmp_path, monkeypatch):
    (tmp_path / "hooked").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path / "hooked"
    for name in ("hooked", "hooked.hooks"):
        sys.modules.pop(name, None)


SIGNATURES = [("() -> int", "one"), ("(x: {}) -> int", "two:int"), ("() -> None", "three")]


def test_hooks_bind_on_first_use(package):
    (package / "hooks.py").write_text("def one(): return 1\n")
    hooks = Hooks("hooked.made", ".hooks", SIGNATURES[:1])
    assert "hooked.hooks" not in sys.modules
    assert hooks.one() == 1
    assert not hasattr(hooks, "two")


def test_loading_names_every_missing_hook(package):
    (package / "hooks.py").write_text("def one(): return 1\n")
    ctx = Context()
    with pytest.raises(IRError) as caught:
        ctx.load(Dialect("made", hooks=Hooks("hooked.made", ".hooks", SIGNATURES)))
    assert str(caught.value).endswith("add:\n  def two(x: int) -> int\n  def three() -> None")
    assert "made" not in ctx.dialects


def test_a_missing_hooks_module_differs_from_its_own_failed_import(package):
    with pytest.raises(IRError, match=r"cannot find '\.absent'.* write .*hooked.absent\.py"):
        Hooks("hooked.made", ".absent", SIGNATURES).bind()
    with pytest.raises(IRError, match=r"cannot find 'no_such_package\.hooks'"):
        Hooks("hooked.made", "no_such_package.hooks", SIGNATURES).bind()


def test_an_import_error_inside_the_hooks_is_not_hidden(package):
    (package / "hooks.py").write_text("import no_such_module\n")
    with pytest.raises(ModuleNotFoundError, match="no_such_module"):
        Hooks("hooked.made", ".hooks", SIGNATURES).bind()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: builtin.IntegerType.get(32, context=3), "a Context"),
        (lambda: builtin.ModuleOp(context="main"), "a Context"),
        (lambda: Operation.create("builtin.module", context=3), "a Context"),
        (lambda: builtin.ModuleOp().validate(None), "a profile"),
        (lambda: builtin.SymbolRefAttr.get("\ud800"), "lone surrogate"),
        (lambda: Context.current().parse_attribute('"\\n\ud800"'), "lone surrogate"),
    ],
)
def test_a_wrong_argument_is_an_ir_error(call, message):
    with Context(), pytest.raises(IRError, match=message):
        call()


def test_making_a_context_leaves_the_slow_modules_unloaded():
    code = """if True:
        import sys, irdef.dialects, irdef.runtime
        irdef.runtime.Context(*map(irdef.dialects.find, ("arith", "func", "scf")))
        print(sorted({"irdef.runtime._text._parser", "lark"} & set(sys.modules)))"""
    # Without `site`, since a `.pth` file may import anything.
    env = {**os.environ, "PYTHONPATH": str(Path(irdef.__file__).parents[1])}
    done = subprocess.run([sys.executable, "-S", "-c", code], env=env, capture_output=True)
    assert done.stdout.strip() == b"[]", done.stderr
