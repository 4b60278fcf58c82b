"""Spans, findings and fixes, and their renderers."""

from .codes import Code
from .finding import Diagnostic, Edit, Fix, Label, Severity, in_order
from .machine import render_github, render_json, render_sarif
from .source import Source, Span
from .text import render_text

__all__ = [
    "Code",
    "Diagnostic",
    "Edit",
    "Fix",
    "Label",
    "Severity",
    "Source",
    "Span",
    "in_order",
    "render_github",
    "render_json",
    "render_sarif",
    "render_text",
]
