"""What the parts of one ODS file share."""

from __future__ import annotations

from irdef.diagnostics import Span
from irdef.model.definitions import Dialect, Rule
from irdef.model.expr import Const
from irdef.model.kinds import ClassRef

from . import tablegen
from .catalog import items_of
from .cpp import Translator
from .cpp_functions import Functions
from .losses import Losses


class OdsFile:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.prefix = tablegen.prefix(dialect.name)
        self.items = items_of(dialect)
        self.losses = Losses()
        self.includes = {"mlir/IR/OpBase.td"}
        self.used_dialects = {each.name for each in dialect.imports if not each.is_bundled}
        self.own_names = {name for each in dialect.with_imports() for name in each.constraints}
        self._helpers: dict[tuple[str, str, tuple[tuple[str, str], ...]], str] = {}
        self.functions = Functions(f"{self.prefix}Dialect")
        known = [each for each in dialect.with_imports() if each.name != "builtin"]
        self.interfaces = {each.ref: each for other in known for each in other.interfaces}
        self._external = {each.interface for other in known for each in other.implementations}
        classes = (*dialect.interfaces, *dialect.types, *dialect.attributes, *dialect.ops)
        self._taken = {tablegen.record_name(each.ref) for each in dialect.enums}
        self._taken |= {tablegen.record_name(each.ref) for each in classes}
        self._taken |= {f"{self.prefix}_Dialect", f"{self.prefix}_Functions"}
        self._pending: list[tablegen.Record] = []

    def translator(self, context: str | None, span: Span) -> Translator:
        """Where its C++ falls short of the spec, that is reported at `span`."""

        def lose(how: str) -> None:
            self.losses.add(span, f"the C++ {how}")

        return Translator(self.items, self.functions, self._external, context, lose)

    def name_of(self, ref: ClassRef) -> str:
        self.used_dialects.add(tablegen.dialect_of(ref))
        return tablegen.record_name(ref)

    def helper(self, words: str, suffix: str, parent: str, fields: dict[str, str]) -> str:
        """The name of a `def` that is written once, ahead of its first use."""
        key = suffix, parent, tuple(fields.items())
        if key not in self._helpers:
            stem = f"{self.prefix}_{tablegen.gist(words)}{suffix}"
            name = tablegen.unused(stem, self._taken.__contains__)
            self._taken.add(name)
            self._helpers[key] = name
            self._pending.append(tablegen.Record(name, parent, fields))
        return self._helpers[key]

    def with_helpers(self, record: tablegen.Record) -> list[tablegen.Record]:
        pending, self._pending = self._pending, []
        return [*pending, record]

    def left_to_verifier(self, rule: Rule, owner: str, reason: Exception) -> str:
        """Warn of a rule that is no predicate, and give the comment that stands for it."""
        self.losses.add(
            rule.span,
            f"a rule of `{owner}` has no C++ predicate, because of {reason}",
            "a verifier is declared: check the rule there",
        )
        trait = f" (from {rule.trait})" if rule.trait else ""
        return f"The verifier must check: {rule.text or rule.description}{trait}"

    def complaint(self, rule: Rule) -> str:
        """A message that holds values gives way to the rule itself."""
        if isinstance(rule.message, Const):
            return str(rule.message.value)
        if rule.message and rule.trait is None:
            self.losses.add(rule.span, "a message with values gives way to the text of its rule")
        return rule.text
