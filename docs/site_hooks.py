"""MkDocs hooks. The pages are written for the repository, where tests run their examples."""

import re

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from irdef.reference import reference
from irdef.resolver import Resolver, bundled_specs

_PLAYGROUND = '<a class="md-button md-button--primary" href="../try/">Open the playground</a>'
_FENCE = re.compile(r"^( *`{3,}\w+) (.*)$", re.MULTILINE)
_TITLE = re.compile(r'title="[^"]*"')
_CODE_IN_TABLE = re.compile(r"(`+).+?\1")
_LINK_INTO_REPOSITORY = re.compile(r"\[([^]]*)\]\(\.\./([^)]*)\)")


def on_config(config: MkDocsConfig) -> None:
    pages = [{spec.stem: f"dialects/{spec.stem}.md"} for spec in bundled_specs()]
    assert config.nav
    config.nav.append({"Dialects": pages})


def on_files(files: Files, config: MkDocsConfig) -> None:
    """A reference for each bundled dialect, as `irdef doc --no-examples` writes it."""
    resolver = Resolver()
    for spec in bundled_specs():
        dialect = resolver.resolve(spec).dialect
        assert dialect, spec
        page = reference(dialect, examples={})
        files.append(File.generated(config, f"dialects/{spec.stem}.md", content=page))


def on_page_markdown(markdown: str, **_: object) -> str:
    """Drop what a code block says to the tests, and name the files that the site does not hold."""
    markdown = _FENCE.sub(lambda fence: " ".join([fence[1], *_TITLE.findall(fence[2])]), markdown)
    markdown = markdown.replace("<!-- playground -->", _PLAYGROUND)
    markdown = "\n".join(map(_without_escaped_bars, markdown.split("\n")))
    return _LINK_INTO_REPOSITORY.sub(r"`\2`", markdown)


def _without_escaped_bars(line: str) -> str:
    """In a table's code, GitHub needs `\\|` where MkDocs would show the backslash."""
    if not line.startswith("|"):
        return line
    return _CODE_IN_TABLE.sub(lambda code: code[0].replace("\\|", "|"), line)
