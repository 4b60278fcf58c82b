"""Spans, findings and fixes, and their renderers."""

from .codes import Code
from .explanations import page_of, summary_of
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
    "page_of",
    "render_github",
    "render_json",
    "render_sarif",
    "render_text",
    "summary_of",
]
