"""Who answers each query, and what stands in for an answer that needs itself."""

from __future__ import annotations

import functools

from . import bodies
from .declarations import classes, enums, fields, functions, op_details, ops, tables
from .expressions import terms
from .queries import Fields, Queries, Query, Term


def queries() -> Queries:
    return Queries(
        body=Query(
            bodies.resolve_body, lambda s: bodies.Body(s.declaration.keyword, is_whole=False)
        ),
        ref=Query(classes.resolve_ref, classes.plain_ref),
        layout=Query(fields.resolve_fields, lambda _: Fields()),
        members=Query(classes.member_names, lambda _: {}),
        method=Query(functions.resolve_method, lambda _: None),
        function=Query(functions.resolve_global, lambda _: None),
        signature=Query(functions.resolve_signature, functions.resolve_signature),
        directive=Query(functions.resolve_directive, functions.empty_directive),
        enum=Query(enums.resolve_enum, enums.empty_enum),
        table=Query(tables.resolve_table, lambda _: None),
        term=Query(terms.resolve_named, lambda _: Term(terms.UNKNOWN)),
        trait_attributes=Query(fields.trait_attributes, lambda _: {}),
        implied_regions=Query(op_details.implied_regions, lambda _: {}),
        op=functools.cache(ops.resolve_op),
        constraint=terms.constraint,
    )
