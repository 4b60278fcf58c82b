"""Type inference to a fixed point, as a list of steps for a parser or a constructor."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence

from . import expr as e
from .constraint import Arity
from .definitions import Field, Phase, Role, Rule
from .equations import Equation
from .expr import Expr, Primitive
from .format import CheckField, CheckRule, Resolve, SetType, Step
from .kinds import ListKind
from .partiality import is_partial
from .subjects import typed_field, values_field


def reads_results_by_type(expr: Expr) -> bool:
    """Before the op exists a result is only a type, or a list of types."""
    if (field := typed_field(expr)) and field.role is Role.RESULT:
        return field.arity is Arity.ONE or isinstance(expr.kind, ListKind)
    match expr:
        case e.Intrinsic(_, Primitive.LEN, (values,)) if values_field(values):
            return True
    if isinstance(expr, e.FieldRef):
        return expr.field.role in (Role.OPERAND, Role.ATTRIBUTE)
    return not isinstance(expr, e.This) and all(map(reads_results_by_type, e.children(expr)))


class Planner:
    """Works out which types follow from those known, and in what order to compute them."""

    def __init__(
        self, equations: Sequence[Equation], rules: Iterable[Rule], is_parser: bool
    ) -> None:
        self.equations = equations
        self.rules = [rule for rule in rules if rule.phase is Phase.LOCAL]
        self.is_parser = is_parser
        self.known: set[Field] = set()
        self._steps: list[Step] = []
        self._checked: set[Field | Rule] = set()
        self._needs: dict[Expr, frozenset[Field] | None] = {}

    def take_steps(self) -> tuple[Step, ...]:
        steps, self._steps = tuple(self._steps), []
        return steps

    def learn(self, field: Field) -> None:
        if field not in self.known:
            self.known.add(field)
            if self.is_parser and field.role is Role.OPERAND:
                self._steps.append(Resolve(field))

    def can_compute(self, value: Expr) -> bool:
        if value not in self._needs:
            is_possible = reads_results_by_type(value)
            self._needs[value] = frozenset(e.fields_in(value)) if is_possible else None
        needs = self._needs[value]
        return needs is not None and needs <= self.known

    def settle(self, wanted: Collection[Field]) -> None:
        """Infer as many of the wanted types as the equations give."""
        usable = [each for each in self.equations if each.is_usable and each.field in wanted]
        # Reading the first of a list's types fails if it is empty, so that comes last.
        while self._advance(usable, allows_first=False) or self._advance(usable, allows_first=True):
            pass

    def _advance(self, equations: Iterable[Equation], allows_first: bool) -> bool:
        before = len(self.known)
        for equation in equations:
            if equation.field in self.known:
                continue
            for value in equation.values:
                if (allows_first or not isinstance(value, e.Index)) and self.can_compute(value):
                    reason = (
                        equation.rule.title if equation.rule else equation.field.constraint.text
                    )
                    self.guard(value, equation.rule)
                    self._steps.append(SetType(equation.field, value, reason, equation.is_each))
                    self.learn(equation.field)
                    break
        return len(self.known) > before

    def apply_default(self, defaults: Mapping[Field, Expr]) -> Field | None:
        """Use the first default that can be computed, where no type was given."""
        for field, value in defaults.items():
            if field not in self.known and self.can_compute(value):
                # The verifier checks an attribute in any case, so its default needs no rules first.
                self.guard(value, None, has_rules=field.is_value)
                reason = f"default {field.name}" + ".type" * field.is_value
                self._steps.append(SetType(field, value, reason, is_default=True))
                self.learn(field)
                return field
        return None

    def guard(self, value: Expr, rule: Rule | None, has_rules: bool = True) -> None:
        """Before a computation, check what it reads and the rules written before it."""
        if not e.fields_in(value) or (typed_field(value) and not isinstance(value, e.Narrow)):
            return
        earlier = self.rules[: self.rules.index(rule)] if rule in self.rules else self.rules
        if self.is_parser and not (has_rules and _may_need_rules(value)):
            earlier = []  # they wait for the verifier, which reports errors in MLIR's order
        unchecked = (each for each in earlier if each not in self._checked)
        guards = [each for each in unchecked if all(map(self.can_compute, _parts(each)))]
        read = [value, *(part for each in guards for part in _parts(each))]
        fields = dict.fromkeys(field for part in read for field in e.fields_in(part))
        self._steps += (CheckField(field) for field in fields if field not in self._checked)
        self._steps += map(CheckRule, guards)
        self._checked.update(fields, guards)


def _may_need_rules(value: Expr) -> bool:
    return is_partial(value) or any(isinstance(node, e.Narrow) for node in e.walk(value))


def _parts(rule: Rule) -> list[Expr]:
    return [rule.condition, *(value for _, value in rule.shown), *filter(None, [rule.message])]


def plan_construction(
    fields: Sequence[Field],
    equations: Sequence[Equation],
    rules: Sequence[Rule],
    defaults: Mapping[Field, Expr],
) -> tuple[tuple[Field, ...], tuple[Step, ...]]:
    """The results whose types a constructor takes, and the steps that give the others."""
    planner = Planner(equations, rules, is_parser=False)
    planner.known.update(f for f in fields if f.role in (Role.OPERAND, Role.ATTRIBUTE))
    results = [field for field in fields if field.role is Role.RESULT]
    inferable = {equation.field for equation in equations if equation.is_usable}
    given = set()
    while True:
        planner.settle(results)
        unknown = [field for field in results if field not in planner.known]
        if not unknown:
            return tuple(field for field in results if field in given), planner.take_steps()
        chosen = planner.apply_default(defaults) or min(
            unknown, key=lambda field: (field in defaults, field in inferable)
        )
        given.add(chosen)
        planner.learn(chosen)
