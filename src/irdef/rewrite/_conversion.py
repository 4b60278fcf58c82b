"""The conversion driver: every illegal op is converted, or nothing changes."""

from __future__ import annotations

from collections.abc import Container, Iterable

from irdef.dialects.builtin import SymbolRefAttr
from irdef.runtime import Operation, SymbolTable, VerifyError
from irdef.runtime._changes import UndoLog, listening
from irdef.runtime._errors import expected
from irdef.runtime._inspection import is_erased
from irdef.runtime._symbols import symbol_name
from irdef.runtime._verifier import verify_with_promises

from ._agreement import Mender, Signature
from ._casts import reconcile
from ._conversion_pattern import Adaptor, ConversionPattern
from ._conversion_rewriter import ConversionRewriter
from ._errors import ConversionError, RewriteError
from ._pattern import Pattern, PatternIndex, require_spelling
from ._rewriter import _require
from ._target import ConversionTarget
from ._type_converter import TypeConverter

_MAX_STEPS = 1_000  # from an op, through what it becomes, to legal ones


def convert(
    root: Operation,
    target: ConversionTarget,
    patterns: Iterable[ConversionPattern | Pattern],
    types: TypeConverter | None = None,
    *,
    full: bool = False,
) -> None:
    """Convert the illegal ops inside `root`; with `full`, also those that `target` does not cover.

    It leaves valid IR. After any error, the IR is as it was.
    """
    if not isinstance(target, ConversionTarget):
        raise expected("a ConversionTarget", target)
    if not isinstance(types, TypeConverter | None):
        raise expected("a TypeConverter or None", types)
    rewriter = ConversionRewriter(types)
    index: PatternIndex[ConversionPattern | Pattern]
    index = PatternIndex(patterns, ConversionPattern, Pattern)
    driver = _Driver(target, index, rewriter)
    _require(root, Operation)
    require_spelling([*target._rules, *index.names()], root.context)
    log = UndoLog()
    try:
        with listening(log), driver.editor.driving(root):
            driver.legalize(root)
            driver.check(root, full)
            driver.mend(root)
            driver.settle_casts()
            driver.check(root, full, with_casts=True)
            _require_valid(root, driver.promised(root))
    except BaseException:
        log.undo()
        raise


def _require_valid(root: Operation, promised: Container[Operation]) -> None:
    try:
        verify_with_promises(root, promised)
    except VerifyError as error:
        blamed = (op for op in root.walk() if error.message.startswith(f"'{op.name}' op "))
        op = next((op for op in blamed if op.location is error.location), root)
        problem = error.message.removeprefix(f"'{op.name}' op ")
        raise ConversionError([(op, f"is not valid after the conversion: {problem}")]) from error


class _Driver:
    def __init__(
        self,
        target: ConversionTarget,
        patterns: PatternIndex[ConversionPattern | Pattern],
        rewriter: ConversionRewriter,
    ) -> None:
        self._target = target
        self._patterns = patterns
        self._rewriter = rewriter
        self.editor = rewriter._editor
        self._declined: dict[Operation, list[str]] = {}
        self._makers: dict[Operation, str] = {}
        self._before: dict[Operation, Signature] = {}
        self._excused: set[Operation] = set()
        self._symbols: set[str | None] = set()  # the names that were defined at the start

    def legalize(self, root: Operation) -> None:
        pending: list[tuple[Operation, int]] = [(op, 0) for op in root.walk()][:0:-1]
        self._symbols.update(symbol_name(op) for op, _ in pending)
        while pending:
            op, steps = pending.pop()
            if is_erased(op) or op.parent_block is None or self._target.is_legal(op):
                continue
            signature = self._before.get(op) or Signature.of(op)
            name = self._convert(op)
            self.editor.touched.clear()
            if name is None:
                continue
            if steps == _MAX_STEPS:
                raise RewriteError(
                    f"'{op.name}' is still not legal after {_MAX_STEPS} steps of conversion; "
                    f"the pattern '{name}' keeps applying",
                    op.location,
                )
            made = self.editor.adopted
            self._makers.update(dict.fromkeys(made, name))
            self._before.update(dict.fromkeys((op, *made), signature))
            pending += [(each, steps + 1) for each in (op, *reversed(made))]

    def _convert(self, op: Operation) -> str | None:
        """Apply the first pattern that will, and give its name."""
        editor, adaptor, reasons = self.editor, None, []
        for pattern in self._patterns.matching(op):
            editor.reason = ""
            editor.start_at(op)
            if isinstance(pattern, Pattern):
                applied = editor.apply(pattern, op, self._rewriter)
            else:
                adaptor = adaptor or Adaptor(op, editor.converted_operands(op))
                applied = editor.apply(pattern, op, adaptor, self._rewriter)
            if applied:
                return pattern.name
            reason = editor.reason and f" ({editor.reason})"
            reasons.append(f"'{pattern.name}' declined{reason}")
        if reasons:
            self._declined[op] = reasons
        return None

    def mend(self, root: Operation) -> None:
        mender = Mender(self.editor, self._target, self._before)
        mender.mend(root)
        self._excused = mender.excused
        for op, leader in mender.leaders.items():
            self._declined[op] = [f"it must agree with {leader}, which is not converted"]

    def promised(self, root: Operation) -> set[Operation]:
        """The new ops that name a symbol which never was. The caller may declare it next."""
        known = self._symbols.union(map(symbol_name, root.walk()))
        users: dict[str, list[Operation]] = {}
        for op in self._makers:
            for each in op.attributes.values():
                if isinstance(each, SymbolRefAttr) and each.root not in known:
                    users.setdefault(each.root, []).append(op)
        return {op for name in users if not SymbolTable.lookup(root, name) for op in users[name]}

    def settle_casts(self) -> None:
        """Remove the casts that cancel out, and offer the rest to the type converter."""
        editor = self.editor
        left = reconcile([cast for cast in editor.casts if not is_erased(cast)])
        if (materialize := editor.types._materialize) is None:
            return
        for cast in left:
            editor.start_at(cast)
            wanted = cast.results[0].type
            value = materialize(cast.operands[0], wanted)
            if value is None:
                editor.discard_made()
            elif getattr(value, "type", None) is not wanted:
                message = f"`materialize` must give a value of type {wanted} or None, not {value!r}"
                raise RewriteError(message, cast.location)
            else:
                self._rewriter.replace(cast, value)
                editor.adopt_made(cast)

    def check(self, root: Operation, full: bool, *, with_casts: bool = False) -> None:
        failures: list[tuple[Operation, str]] = []
        for op in root.walk():
            is_legal = op is root or op in self._excused or self._target.is_legal(op)
            if op in self.editor.casts:
                if is_legal is False and with_casts:
                    source, result = op.operands[0].type, op.results[0].type
                    failures.append((op, f"{source} is still needed as {result}"))
            elif is_legal is False or (is_legal is None and full):
                why = "; ".join(self._declined.get(op, ["no pattern is on it"]))
                maker = f"made by '{self._makers[op]}', and " if op in self._makers else ""
                failures.append((op, maker + why))
        if failures:
            raise ConversionError([(op, f"is left unconverted: {why}") for op, why in failures])
