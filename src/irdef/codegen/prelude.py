"""The package that holds the prelude's functions and constraints for all the bundled dialects."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import attrs

from irdef.model import Dialect
from irdef.model import kinds as k

from .constraints import named_constraint
from .helpers import Helpers

_NAME = re.compile(r'//.*|"[^"\n]*"|(\w+)')  # outside comments and strings


def prelude_helpers(preludes: Sequence[Dialect], specs: Iterable[str]) -> Helpers:
    """It has those that several of the specs name, and all that those use."""
    uses = Counter(word for text in specs for word in set(_NAME.findall(text)))
    home = attrs.evolve(preludes[0].home, is_bundled=True)
    helpers = Helpers(attrs.evolve(preludes[0], home=home))
    for prelude in preludes:
        for function in prelude.functions:
            if uses[function.name] > 1 or prelude is preludes[0]:  # whose traits call them
                helpers.function(function)
        for name, constraint in prelude.constraints.items():
            if uses[name] > 1 and k.category_of(constraint.kind):
                named_constraint(helpers, constraint)
    return helpers
