"""MkDocs hooks. The pages are written for the repository, where tests run their examples."""

import re

_FENCE = re.compile(r"^( *`{3,}\w+) (.*)$", re.MULTILINE)
_TITLE = re.compile(r'title="[^"]*"')
_LINK_INTO_REPOSITORY = re.compile(r"\[([^]]*)\]\(\.\./([^)]*)\)")


def on_page_markdown(markdown: str, **_: object) -> str:
    """Drop what a code block says to the tests, and name the files that the site does not hold."""
    markdown = _FENCE.sub(lambda fence: " ".join([fence[1], *_TITLE.findall(fence[2])]), markdown)
    return _LINK_INTO_REPOSITORY.sub(r"`\2`", markdown)
