"""The table that tells the runtime how bytecode stores a type or an attribute."""

from __future__ import annotations

from irdef.model.definitions import Encoding, Form, Item
from irdef.model.partiality import needs_context

from .helpers import Helpers
from .literals import string


def encodings_table(helpers: Helpers, item: Item) -> list[str]:
    table = f"lambda: [{', '.join(_entry(helpers, each) for each in item.encodings)}]"
    return [f"_encodings = {helpers.names.support('encodings')}({table})"] if item.encodings else []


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
