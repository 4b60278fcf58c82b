"""`either(a | b)`: the printer chooses by conditions, and the parser by what comes next."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from irdef.diagnostics import Code, Label, Span
from irdef.model import format as f
from irdef.model.definitions import Field
from irdef.parser import tree

if TYPE_CHECKING:
    from .reader import FormatReader

_Marks = dict[object, Span]


def read_either(reader: FormatReader, node: tree.Either) -> f.Either | None:
    before, read = reader.spelled, []
    for nodes in node.alternatives:
        reader.spelled = dict(before)
        elements, anchors = reader.anchored(nodes)
        own = {key: span for key, span in reader.spelled.items() if key not in before}
        read.append((elements, anchors, own))
    every = {key: span for _, _, own in read for key, span in own.items()}
    reader.spelled = before | every
    if not reader.is_sound:
        return None
    alternatives, places = [], []
    for nodes, (elements, anchors, own) in zip(node.alternatives, read, strict=True):
        place = nodes[0].span.to(nodes[-1].span) if nodes else node.span
        absent = _absent(reader, every, own, place)
        alternatives.append(f.Alternative(elements, tuple(anchors.values()), absent))
        for child, anchor in anchors.items():
            reader.check_anchor(anchor, child.span)
        places.append(place)
    for alternative, place in (
        zip(alternatives[:-1], places, strict=False) if reader.is_sound else ()
    ):
        _check_is_chosen(reader, alternative, place)
    return f.Either(node.span, tuple(alternatives))


def _absent(reader: FormatReader, every: _Marks, own: _Marks, place: Span) -> tuple[Field, ...]:
    """The fields that an alternative leaves out. It is for when they have nothing to print."""
    absent: list[Field] = []
    for key, span in every.items():
        field = key[1] if isinstance(key, tuple) else key
        if key in own or (isinstance(key, tuple) and not isinstance(field, Field)):
            continue
        if isinstance(field, Field):
            is_type = isinstance(key, tuple)
            if is_type and field in every and field not in own:
                continue  # it goes with the values
            if field.source and field not in own or reader.is_kept_elsewhere(field):
                continue
            if reader.may_leave_out(field, is_type):
                absent.append(field)
                continue
        name = reader.key_text(key)
        hint = f"spell it here too, or say what it is with `let({name} = ...)`"
        reader.scope.error(
            Code.MISSING_FROM_FORMAT,
            f"this alternative drops `{name}`",
            place,
            see=[Label(span, "another one has it")],
            help=hint if isinstance(field, Field) else "add it here too, or move it out",
        )
    return tuple(absent)


def _check_is_chosen(reader: FormatReader, alternative: f.Alternative, place: Span) -> None:
    elements: Sequence[f.Element] = alternative.elements
    has_test = any(
        isinstance(e, f.When) or (isinstance(e, f.Derived) and e.is_checked) for e in elements
    )
    if all(isinstance(each, f.Whitespace | f.When | f.Derived) for each in elements):
        hint = "put it last: the parser takes the last one when it sees none of the others"
        reader.invalid("this alternative has no text for the parser to know it by", place, hint)
    elif not (has_test or alternative.anchors or alternative.absent):
        hint = "say when to print it, with `when(...)`, `let(...)` or an anchor; or put it last"
        reader.invalid("this alternative would always be printed", place, hint)
