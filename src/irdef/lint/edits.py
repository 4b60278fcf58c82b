"""Edits that leave a spec's layout tidy."""

from irdef.diagnostics import Edit, Span


def removal(span: Span) -> Edit:
    """Remove a span with the blanks beside it, and its line if nothing else is on it."""
    text, start, end = span.source.text, span.start, span.end
    while start and text[start - 1] in " \t":
        start -= 1
    while end < len(text) and text[end] in " \t":
        end += 1
    if start and text[start - 1] != "\n":
        return Edit(Span(span.source, start, span.end), "")
    if text[end : end + 1] not in ("\n", ""):
        return Edit(Span(span.source, span.start, end), "")
    return Edit(Span(span.source, start, min(end + 1, len(text))), "")
