"""The parser that hooks and generated code read with."""

from __future__ import annotations

import re
from builtins import type as class_of
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeAlias, TypeVar

from .._block import Block
from .._context import Context
from .._errors import IRError, VerifyError
from .._locations import Location, SourceText
from .._operation import NO_ATTRIBUTES, Operation, fill
from .._properties import require_properties, with_new_names
from .._region import Region
from .._uniqued import Attribute, Type
from .._uses import add_uses
from .._values import BlockArgument, Value
from ._dialect_symbols import (
    is_kept,
    parse_sigil_attribute,
    parse_sigil_type,
    parse_stripped_kept,
    parse_unprefixed_type,
)
from ._location_syntax import Files, Place, Trailing, parse_location
from ._named_types import parse_type_body
from ._operations import (
    OpSyntax,
    block_label,
    parse_operation,
    parse_region,
    parse_result_groups,
    value_name,
)
from ._scanner import Scanner
from ._scopes import BlockScope, ValueScope
from ._signatures import Argument, Signature, parse_signature
from ._tokens import BLANK, SUFFIX, token

T = TypeVar("T")
Op = TypeVar("Op", bound=Operation)
OperandRef: TypeAlias = re.Match[str]
"""A value's name as it was read, for `Parser.resolve`."""
_Types = tuple[Type, ...]

_new = object.__new__
_OPERAND = rf"(%{SUFFIX}(?:\s*+#[0-9]++|))"
_operand = token(_OPERAND)
_listed_operand = token(f"{_OPERAND}{BLANK}(,|)")

# Text that was read before is looked up instead. These only guess how far such a text reaches:
# it is remembered only if reading it in full stopped at the same place.
_ANGLES = r"<[^<>]*+>"
for _ in range(2):
    _ANGLES = rf"<[^<>]*+(?:(?:{_ANGLES}|(?<=-)>)[^<>]*+)*(?<!-)>"
_type_spelling = token(rf"([a-z!][\w$.]*+(?:(?![<-])|{_ANGLES}))")
_function_type_spelling = token(
    r"(\([^\n ]{0,200}+(?: (?!loc\()[^\n ]{1,200}+){0,24})(?=\n| loc\()"
)
_alias_spelling = token(rf"(#{SUFFIX})(?!<)")
_dictionary_spelling = token(r"(\{[^{}]{0,400}+\})")
_attribute_spelling = token(
    r"(\{[^{}]{0,400}+\}|\[[^\[\]]{0,400}+\]|a\w++<[^\n<]{0,400}?(?<!-)>(?!=))"
)


class Parser(Scanner):
    """Reads IR text. Methods named `at_...` and `peek...` only look ahead."""

    __slots__ = (
        "_attribute_aliases", "_awaited_locations", "_blocks", "_core", "_default_dialect",
        "_files", "_known_attributes", "_known_dictionaries", "_known_function_types",
        "_known_properties", "_known_syntaxes", "_known_types", "_metadata", "_names_of",
        "_op_class", "_op_start", "_open_types", "_results_start", "_shared_attributes",
        "_syntaxes", "_type_aliases", "_typed_bodies", "_values", "state",
    )  # fmt: skip

    def __init__(self, context: Context, source: SourceText) -> None:
        super().__init__(context, source)
        self.state: dict[str, Any] = {}
        self._core = context._core
        self._type_aliases: dict[str, Type] = {}
        self._attribute_aliases: dict[str, Attribute | Place] = {}
        self._files = Files()
        self._awaited_locations: list[tuple[Operation | BlockArgument[Any], str, int]] = []
        self._values = ValueScope(self)
        self._blocks = BlockScope(self)
        self._op_class = Operation
        self._op_start = self._results_start = 0
        self._names_of: dict[Value[Any], OperandRef] = {}  # the values that a `let` has read
        self._known_types: dict[str, Type] = {}
        self._known_function_types: dict[str, tuple[_Types, _Types]] = {}
        self._known_dictionaries: dict[str, dict[str, Attribute]] = {}
        self._known_attributes: dict[str, Attribute] = {}
        self._known_syntaxes: dict[str | None, dict[str, OpSyntax]] = defaultdict(dict)
        self._known_properties: dict[tuple[object, Attribute | None], dict[str, Attribute]] = {}
        self._shared_attributes: dict[object, dict[str, Attribute]] = {}
        self._typed_bodies: set[int] = set()  # where attributes start that end in `: type`
        self._open_types: set[tuple[class_of[Type], str]] = set()  # the named ones being read
        self._metadata: list[tuple[str, str, str]] = []
        self._enter_dialect("builtin")

    def _enter_dialect(self, default: str | None) -> None:
        self._default_dialect = default
        self._syntaxes = self._known_syntaxes[default]

    def _look_up(self, find: Callable[[str], T], name: str, at: int) -> T:
        """Ask the context for a class, and give its registration errors a place."""
        try:
            return find(name)
        except IRError as error:
            error.location = error.location or self._source.location(self._base + at, self.context)
            raise

    def _aliased_attribute(self, name: str) -> Attribute | None:
        found = self._attribute_aliases.get(name)
        return found[0].location(found[1], self.context) if isinstance(found, tuple) else found

    def _blamed(self, error: VerifyError) -> VerifyError:
        return error.blame(self._op_class.NAME, self.location())

    def _build(self, parse: Callable[[Parser], T]) -> T:
        """Read a type or attribute, one level down. If it is invalid, that is an error here."""
        start, nesting = self.position, self._nesting
        nesting.__enter__()  # a `with` would take twice as long
        try:
            return parse(self)
        except VerifyError as error:
            raise self.error(error.message, start) from None
        finally:
            nesting._depth -= 1

    def real(self) -> float:
        """Read a 64-bit float."""
        return self._core.parse_real(self)

    # Types

    def at_type(self) -> bool:
        """Whether a type comes next."""
        return self.text.startswith("!", self.position) or self._core.at_type(self)

    def type(self) -> Type:
        """Read a type."""
        guess = _type_spelling(self.text, self.position)
        if guess is not None and (type_ := self._known_types.get(guess[1])) is not None:
            self.position = guess.end()
            return type_
        has_sigil = self.text[self.position : self.position + 1] == "!"
        type_ = self._build(parse_sigil_type if has_sigil else self._core.parse_type)
        if type_ is None:
            raise self.expected("a type")
        if guess is not None and guess.end() == self.position:
            self._known_types[guess[1]] = type_
        return type_

    def types(self) -> _Types:
        """Read types separated by commas, or none."""
        guess = _type_spelling(self.text, self.position)
        if guess is not None and (first := self._known_types.get(guess[1])) is not None:
            self.position = guess.end()
            return (first, *self.separated(self.type)) if self.accept(",") else (first,)
        return self.separated(self.type) if self.at_type() else ()

    def type_of(self, kind: class_of[T]) -> T:
        """Read a type of class `kind`; a dialect's may be stripped of its `!dialect.name`."""
        start = self.position
        if issubclass(kind, Type) and _has_own_syntax(kind) and not self.peek("!"):
            if is_kept(kind):
                return parse_stripped_kept(self, kind, None)
            return self._build(lambda parser: parse_type_body(parser, kind))
        return self._of_kind(self.type(), kind, start)

    def unprefixed_type(self, dialect: str) -> Type:
        """Read a type; one of `dialect` may lack its `!dialect.`."""
        if self.at_type():
            return self.type()
        return self._build(lambda parser: parse_unprefixed_type(parser, dialect))

    def _of_kind(self, item: Type | Attribute, kind: class_of[T], start: int) -> T:
        if not isinstance(item, kind):
            raise self.error(f"expected {kind.__name__}, but got '{item}'", start)
        return item

    def function_type(self) -> tuple[_Types, _Types]:
        """Read `(inputs) -> results`."""
        start = self.position
        guess = _function_type_spelling(self.text, start)  # for one that ends its op
        if guess is not None and (known := self._known_function_types.get(guess[1])):
            self.position = guess.end()
            return known
        signature = self._core.signature_of(self.type())
        if signature is None:
            raise self.error("expected a function type, such as (i32) -> i32", start)
        if guess is not None and guess.end() == self.position:
            self._known_function_types[guess[1]] = signature
        return signature

    def arrow_types(self) -> _Types:
        """Read `-> type` or `-> (types)`, if an arrow comes next."""
        if not self.accept("->"):
            return ()
        return self.delimited("(", ")", self.type) if self.peek("(") else (self.type(),)

    # Attributes

    def at_attribute(self) -> bool:
        """Whether an attribute comes next."""
        if self.text.startswith(("#", "!"), self.position) or self.peek("loc"):
            return True
        return self._core.at_attribute(self)

    def attribute(self, type_: Type | None = None) -> Attribute:
        """Read an attribute. Given its type, it takes no trailing `: type`."""
        first = self.text[self.position : self.position + 1]
        if (
            type_ is None
            and first in "-0123456789"
            and (number := self._core.parse_plain_number(self))
        ):
            return number
        return self._other_attribute(first, type_)

    def _other_attribute(self, first: str, type_: Type | None) -> Attribute:
        text, start = self.text, self.position
        if first == "#":
            alias = _alias_spelling(text, start)
            if alias is not None and (aliased := self._aliased_attribute(alias[1])) is not None:
                self.position = alias.end()
                return aliased
            return self._build(lambda parser: parse_sigil_attribute(parser, type_))
        if first == "l" and self.accept("loc"):
            self.expect("(")
            location = parse_location(self)
            self.expect(")")
            return location
        guess = _attribute_spelling(text, start) if first in "{[a" else None
        if guess is not None and (attribute := self._known_attributes.get(guess[1])) is not None:
            self.position = guess.end()
            return attribute
        attribute = self._build(lambda parser: self._core.parse_attribute(parser, type_))
        if attribute is None:
            raise self.expected("an attribute")
        if guess is not None and guess.end() == self.position:
            self._known_attributes[guess[1]] = attribute
        return attribute

    def attribute_of(self, kind: class_of[T], type_: Type | None = None) -> T:
        """Read an attribute of class `kind`; a dialect's may be stripped of its `#dialect.name`."""
        start = self.position
        if issubclass(kind, Attribute) and _has_own_syntax(kind) and not self.peek("#"):
            if is_kept(kind):
                return parse_stripped_kept(self, kind, type_)
            return self._build(lambda parser: kind._parse(parser, type_))
        return self._of_kind(self.attribute(type_), kind, start)

    def attr_dict(self, into: dict[str, Attribute], keyword: bool = False) -> None:
        """Read `{name = value}`, or `attributes {name = value}`, if that comes next."""
        if keyword:
            if self.text[self.position : self.position + 1] != "a" or not self.accept("attributes"):
                return
        elif self.text[self.position : self.position + 1] != "{" or not self.peek("{"):
            return
        self._dictionary(into)

    def _dictionary(self, into: dict[str, Attribute]) -> None:
        guess = _dictionary_spelling(self.text, self.position)
        if guess is not None:
            known = self._known_dictionaries.get(guess[1])
            if known is not None and known.keys().isdisjoint(into):
                self.position = guess.end()
                into.update(known)
                return
        entries = self.delimited("{", "}", lambda: self._entry(into))
        if guess is not None and guess.end() == self.position:
            self._known_dictionaries[guess[1]] = dict(entries)

    def _entry(
        self, into: dict[str, Attribute], read: Callable[[str], Attribute] | None = None
    ) -> tuple[str, Attribute]:
        start = self.position
        if not self.at_string() and self.peek_keyword() is None:
            raise self.expected("the name of an attribute")
        name = self.keyword_or_string()
        if not name:
            raise self.error("the name of an attribute cannot be empty", start)
        if name in into:
            raise self.error(f"the attribute '{name}' is given twice; keep one", start)
        if self.accept("="):
            into[name] = read(name) if read else self.attribute()
        else:
            into[name] = self._core.unit(self.context)
        return name, into[name]

    def prop_dict(self, into: dict[str, Attribute], names: Collection[str]) -> None:
        """Read `<{name = value}>`, which may hold only `names`, if that comes next."""
        start = self.position
        if not (self.accept("<") and self.peek("{")):
            self.position = start
            return
        earlier = len(into)
        self.attr_dict(into)
        self.expect(">")
        self._rename(into)
        require_properties(list(into)[earlier:], names)

    def _rename(self, attributes: dict[str, Attribute]) -> None:
        if (renamed := with_new_names(attributes, self._op_class)) is not attributes:
            attributes.clear()
            attributes |= renamed

    # Operands

    def at_operand(self) -> bool:
        """Whether the name of a value comes next."""
        return self.text[self.position : self.position + 1] == "%"

    def operand(self) -> OperandRef:
        """Read `%name` or `%name#1`."""
        match = _operand(self.text, self.position)
        if match is None:
            raise self.expected("an operand, such as %0")
        self.position = match.end()
        return match

    def operands(self) -> tuple[OperandRef, ...]:
        """Read operands separated by commas, or none."""
        refs = []
        while match := _listed_operand(self.text, self.position):
            refs.append(match)
            self.position = match.end()
            if not match[2]:
                return tuple(refs)
        if refs:
            raise self.expected("an operand, such as %0")
        return ()

    def _operands(self, count: int) -> list[OperandRef]:
        """Read so many operands, with commas between."""
        refs = []
        while count := count - 1:
            match = _listed_operand(self.text, self.position)
            if match is None or not match[2]:
                self.operand()
                raise self.expected("','")
            refs.append(match)
            self.position = match.end()
        refs.append(self.operand())
        return refs

    def resolve(self, ref: OperandRef, type_: Type) -> Value[Any]:
        """The value that `ref` names, which must have this type. It may be defined later."""
        value = self._values.defined.get(ref[1])
        if value is not None and value._type is type_:
            return value
        return self._values.use(ref[1], type_, ref.start())

    def resolve_all(
        self, refs: Sequence[OperandRef], types: Sequence[Type]
    ) -> tuple[Value[Any], ...]:
        """The values that `refs` name, with one type for each."""
        if len(refs) != len(types):
            message = f"{len(refs)} operand(s) need as many types, but {len(types)} are given"
            raise self.error(message, refs[0].start() if refs else self._op_start)
        if len(refs) <= 1:
            return (self.resolve(refs[0], types[0]),) if refs else ()
        if len(refs) == 2:
            return self.resolve(refs[0], types[0]), self.resolve(refs[1], types[1])
        return tuple([self.resolve(ref, types[index]) for index, ref in enumerate(refs)])

    # Regions and blocks

    def argument(self, typed: bool = False, attributes: bool = False) -> Argument:
        """Read `%name`, `: type` if `typed`, any `{...}` if `attributes`, and any `loc(...)`."""
        name = value_name(self.text, self.position)
        if name is None:
            raise self.expected("the name of an argument, such as %arg0")
        self.position = name.end()
        argument = Argument(name[1], name.start())
        if typed:
            self.expect(":")
            argument.type = self.type()
        if attributes:
            self.attr_dict(argument.attributes)
        argument._read_location(self)
        return argument

    def signature(self) -> Signature:
        """Read `(%a: i32 {x}) -> (i32 {y})`, with all of the names or none."""
        return parse_signature(self)[0]

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        """Read `{ ... }`. `arguments`, which need their types by now, go to its entry block."""
        return parse_region(self, arguments, self._op_class.DEFAULT_DIALECT)

    def shadowing_region(self, refs: Sequence[OperandRef], types: Sequence[Type]) -> Region:
        """Read a region that sees no outer value, and whose arguments are named as `refs` are."""
        arguments = [Argument(ref[1], ref.start()) for ref in refs]
        for argument, type_ in zip(arguments, types, strict=True):
            argument.type = type_
        outside, self._values = self._values, ValueScope(self)
        region = self.region(arguments)
        self._values.finish()
        self._values = outside
        return region

    def generic_operation(self, block: Block) -> Operation:
        """Read an op in the generic form, without names for its results, and add it to `block`."""
        if not self.at_string():
            raise self.expected("an op in the generic form")
        outside = self._op_class, self._op_start, self._results_start
        with self._nesting:
            op = parse_operation(self, block)
        self._op_class, self._op_start, self._results_start = outside
        return op

    def regions(self) -> tuple[Region, ...]:
        """Read regions separated by commas, or none."""
        return self.separated(self.region) if self.peek("{") else ()

    def at_successor(self) -> bool:
        """Whether the label of a block comes next."""
        return self.text[self.position : self.position + 1] == "^"

    def successor(self) -> Block:
        """Read `^label`. The block may be defined later."""
        label = block_label(self.text, self.position)
        if label is None:
            raise self.expected("the label of a block, such as ^bb1")
        self.position = label.end()
        return self._blocks.use(label[1], label.start())

    def successors(self) -> tuple[Block, ...]:
        """Read labels separated by commas, or none."""
        return self.separated(self.successor) if self.at_successor() else ()

    # Operations

    def create(
        self,
        cls: class_of[Op],
        operands: tuple[Value[Any], ...],
        result_types: Sequence[Type],
        attributes: dict[str, Any],
        successors: tuple[Block, ...] = (),
        regions: tuple[Region, ...] = (),
    ) -> Op:
        """Make the op that is being read. Nothing is checked, and no defaults are added."""
        op = _new(cls)
        if cls._FORMERLY:  # for a syntax hook
            attributes = with_new_names(attributes, cls)
        attributes = attributes or NO_ATTRIBUTES
        context, source, at = self.context, self._source, self._op_start
        fill(op, context, operands, result_types, attributes, successors, regions, source, at)
        if operands:
            add_uses(op, operands)
        if successors:
            add_uses(op, successors)
        if regions:
            for region in regions:
                region._op = op
        return op

    def location(self) -> Location:
        """The place of the op that is being read."""
        return self._source.location(self._op_start, self.context)

    def _result_groups(self) -> Sequence[tuple[str, int, int]]:
        """The name, size and place of each, before the op that is being read."""
        position, self.position = self.position, self._results_start
        groups = parse_result_groups(self)
        self.position = position
        return groups

    def _relocate(self, target: Operation | BlockArgument[Any], location: Trailing) -> None:
        """Give `target` the location that was written after it, if any."""
        if isinstance(location, tuple):
            if isinstance(source := location[0], str):
                self._awaited_locations.append((target, source, location[1]))
            else:
                target._location, target._offset = source, location[1]
        elif location is not None:
            target._location = location


def _has_own_syntax(kind: type[Type | Attribute]) -> bool:
    return bool(kind.NAME) and not kind.NAME.startswith("builtin.")
