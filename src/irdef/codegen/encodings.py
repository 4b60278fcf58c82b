"""The method that tells the runtime how bytecode stores a type or an attribute."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model.definitions import Encoding, Form, Item
from irdef.model.partiality import needs_context

from .frame import Frame
from .helpers import Helpers
from .literals import string
from .views import FunctionView


def encodings_method(helpers: Helpers, item: Item) -> Iterator[FunctionView]:
    if item.encodings:
        frame, names = Frame(helpers), helpers.names
        frame.line(f"return [{', '.join(_entry(helpers, each) for each in item.encodings)}]")
        returns = names.support("Encodings")
        yield frame.finish("_encodings", ["cls"], returns, [names.python("classmethod")])


def _entry(helpers: Helpers, encoding: Encoding) -> str:
    forms = (f"{string(name)}: {_form(helpers, form)}" for name, form in encoding.forms.items())
    decoder = "None"
    if function := encoding.decoder:
        decoder = helpers.function(function)  # which is given the context after the parts
        if not (function.body and needs_context(function.body)):
            decoder = f"lambda *parts: {decoder}(*parts[:-1])"
    return f"({encoding.code}, {{{', '.join(forms)}}}, {decoder})"


def _form(helpers: Helpers, form: Form) -> str:
    if isinstance(form, tuple):
        return f"({string(form[0])}, {_form(helpers, form[1])})"
    return string(form) if isinstance(form, str) else helpers.names.class_(form)
