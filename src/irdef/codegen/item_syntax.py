"""The format of a type or an attribute as a table for the runtime, if it makes no choices."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.grammar import Question
from irdef.grammar import core as c
from irdef.model import expr as e
from irdef.model.constraint import EnumSpelling, ItemSpelling, ListSpelling, Plain, Spelling
from irdef.model.definitions import Field, Item

from .frame import Frame
from .helpers import Helpers
from .item_parser import ItemParser, absent
from .literals import string
from .printing import PrintWriter


def has_syntax_table(helpers: Helpers, item: Item) -> bool:
    """Whether it is only tokens and the parameters in their order, alone or in a `struct`."""
    if item.format is None or not item.fields:
        return False
    core = helpers.grammars.core_of(item)
    values = [each for each in c.walk(core) if isinstance(each, c.Value)]
    is_in_order = tuple(each.part.target for each in values) == item.fields
    return is_in_order and all(_is_plain(helpers, item, each) for each in core)


def syntax_table(helpers: Helpers, item: Item) -> str:
    elements = ", ".join(_elements(helpers, item))
    return f"_parse, _print = {helpers.names.support('syntax')}(lambda context: [{elements}])"


def _is_plain(helpers: Helpers, item: Item, node: c.Node) -> bool:
    match node:
        case c.Token(former=()) | c.Space(text=" "):
            return True
        case c.Value(part=c.Part(Field() as field), spelling=spelling):
            is_stored = field is not item.self_type and field.source is None
            return is_stored and spelling is not None and _stands_alone(spelling)
        case c.Choice(condition=condition, then=(c.Token(former=()),), otherwise=()):
            is_never_printed = e.FALSE in condition.tests
            return is_never_printed and not helpers.grammars.exceptions(
                item, node, Question.PRESENT
            )
        case c.Clauses(clauses=clauses, has_commas=True, has_space=False):
            return all(_is_entry(each) and _is_plain(helpers, item, *each.body) for each in clauses)
    return False


def _is_entry(clause: c.Clause) -> bool:
    if not clause.key or clause.token.former or list(map(type, clause.body)) != [c.Value]:
        return False
    return clause.condition in (None, tuple(part.target for part in c.parts_in(clause.body)))


def _stands_alone(spelling: Spelling) -> bool:
    """Whether its text needs nothing but the value."""
    if isinstance(spelling, ListSpelling):
        return _stands_alone(spelling.item)
    return not (isinstance(spelling, ItemSpelling) and (spelling.value_type or spelling.unprefixed))


def _elements(helpers: Helpers, item: Item) -> Iterator[str]:
    support = helpers.names.support
    core = helpers.grammars.core_of(item)
    for before, node, after in zip((None, *core), core, (*core[1:], None), strict=False):
        match node:
            case c.Token(text=text):
                yield string(text + " " * isinstance(after, c.Space))
            case c.Space(text=text) if not isinstance(before, c.Token):
                yield string(text)
            case c.Value():
                yield _spelling(helpers, item, node)
            case c.Choice(then=(c.Token(text=text),)):
                yield f"{support('Skipped')}({string(text)})"
            case c.Clauses(clauses=clauses):
                entries = ", ".join(_entry(helpers, item, each) for each in clauses)
                yield f"{support('Struct')}({{{entries}}})"


def _entry(helpers: Helpers, item: Item, clause: c.Clause) -> str:
    [value] = clause.body
    assert isinstance(value, c.Value)
    code = _spelling(helpers, item, value)
    if clause.condition:
        code = f"({code}, {absent(Frame(helpers), *clause.condition)})"
    return f"{string(clause.word)}: {code}"


def _spelling(helpers: Helpers, item: Item, node: c.Value) -> str:
    names, spelling = helpers.names, node.spelling
    assert spelling
    match spelling:
        case EnumSpelling(enum, style):
            return f"{helpers.cases(enum)}.spelling({string(style.value)})"
        case ItemSpelling(stripped=class_) if class_:
            return f"{names.support('stripped_of')}({names.class_(class_)})"
    arguments = [f"lambda parser: {ItemParser(helpers, item).read(node)}"]
    if (piece := PrintWriter(helpers, item).piece(spelling, "value")) != "value":
        arguments.append(f"lambda printer, value: {piece}")
    code = f"{names.support('Spelling')}({', '.join(arguments)})"
    return helpers.named(f"as {_in_words(spelling)}", code, names.support("Spelling"))


def _in_words(spelling: Spelling) -> str:
    match spelling:
        case Plain():
            return spelling.name.lower()
        case EnumSpelling(enum):
            return enum.ref.python_name
        case ListSpelling(item):
            return f"{_in_words(item)} list"
        case ItemSpelling(category, class_):
            return class_.python_name if class_ else category.value
