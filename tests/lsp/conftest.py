"""An editor: pygls' client, talking to `irdef lsp` over stdio."""

import asyncio
import itertools
import re
import sys
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

PATIENCE = 60  # seconds


class Editor:
    """A place is given as some of a file's text, with `‸` for the cursor."""

    def __init__(self, folder, *arguments, encoding="utf-16"):
        self.folder, self.encoding = folder, encoding
        self.buffers, self.published, self.logged = {}, {}, []
        self.loop, self.versions = asyncio.new_event_loop(), itertools.count(1)
        self.client = LanguageClient("test", "1")
        on = self.client.feature
        on(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self.published.update({p.uri: p}))
        for method in types.WINDOW_LOG_MESSAGE, types.WINDOW_SHOW_MESSAGE:
            on(method)(lambda params: self.logged.append(params.message))
        self.run(self.client.start_io(sys.executable, "-m", "irdef", "lsp", *arguments, cwd=folder))
        general = types.GeneralClientCapabilities(position_encodings=[encoding])
        self.request(
            types.INITIALIZE, types.InitializeParams(types.ClientCapabilities(general=general))
        )

    def run(self, coroutine):
        return self.loop.run_until_complete(asyncio.wait_for(coroutine, PATIENCE))

    def request(self, method, params):
        async def send():
            return await self.client.protocol.send_request_async(method, params)

        return self.run(send())

    def notify(self, method, params):
        async def send():
            self.client.protocol.notify(method, params)

        self.run(send())

    def stop(self):
        self.request(types.SHUTDOWN, None)
        self.notify(types.EXIT, None)
        process = self.client._server
        errors = self.run(process.stderr.read())
        self.run(self.client.stop())
        self.loop.close()
        assert (process.returncode, errors.decode()) == (0, "")

    def move(self, folder, is_added):
        self.folder = folder
        folders = [types.WorkspaceFolder(folder.as_uri(), "project")]
        event = types.WorkspaceFoldersChangeEvent(*((folders, []) if is_added else ([], folders)))
        self.notify(
            types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
            types.DidChangeWorkspaceFoldersParams(event),
        )

    def uri(self, name):
        return name if name.startswith("untitled:") else (self.folder / name).as_uri()

    def id(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def save(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def type(self, name, text):
        uri, self.version = self.uri(name), next(self.versions)
        if name in self.buffers:
            params = types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, uri),
                [types.TextDocumentContentChangeWholeDocument(text)],
            )
            self.notify(types.TEXT_DOCUMENT_DID_CHANGE, params)
        else:
            item = types.TextDocumentItem(uri, "irdef", self.version, text)
            self.notify(types.TEXT_DOCUMENT_DID_OPEN, types.DidOpenTextDocumentParams(item))
        self.buffers[name] = text

    def close(self, name):
        del self.buffers[name]
        self.notify(types.TEXT_DOCUMENT_DID_CLOSE, types.DidCloseTextDocumentParams(self.id(name)))

    def diagnostics(self, name):
        """The first that are published after all that was sent so far."""
        self.outline(name)
        self.published.clear()
        self.notify(types.TEXT_DOCUMENT_DID_SAVE, types.DidSaveTextDocumentParams(self.id(name)))
        return self.wait_for(name)

    def wait_for(self, name):
        async def wait():
            while self.uri(name) not in self.published:
                assert not self.logged
                await asyncio.sleep(0.01)

        self.run(wait())
        return self.published.pop(self.uri(name)).diagnostics

    def units(self, text):
        return len(text.encode()) if self.encoding == "utf-8" else len(text.encode("utf-16le")) // 2

    def position(self, name, offset):
        lines = re.split("\r\n|\n", self.buffers[name][:offset])
        return types.Position(len(lines) - 1, self.units(lines[-1]))

    def at(self, name, place):
        if isinstance(place, str):
            place = self.buffers[name].index(place.replace("‸", "")) + place.index("‸")
        return {"text_document": self.id(name), "position": self.position(name, place)}

    def text(self, uri):
        name = next((name for name in self.buffers if self.uri(name) == uri), None)
        return self.buffers[name] if name else Path(to_fs_path(uri)).read_text("utf-8-sig")

    def offset(self, text, position):
        start = [0, *(each.end() for each in re.finditer("\n", text))][position.line]
        ends = range(start, len(text) + 1)
        return next(end for end in ends if self.units(text[start:end]) == position.character)

    def marked(self, uri, range_):
        """The line of a range, with the range between brackets."""
        text = self.text(uri)
        start, end = self.offset(text, range_.start), self.offset(text, range_.end)
        before, after = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0]
        return f"{before}«{text[start:end]}»{after}".strip()

    def edited(self, uri, edits):
        text = result = self.text(uri)
        for edit in sorted(edits, key=lambda each: each.range.start, reverse=True):
            start, end = self.offset(text, edit.range.start), self.offset(text, edit.range.end)
            result = result[:start] + edit.new_text + result[end:]
        return result

    def applied(self, edit):
        changes = edit.changes.items()
        return {uri.rpartition("/")[2]: self.edited(uri, edits) for uri, edits in changes}

    def hover(self, name, place):
        found = self.request(types.TEXT_DOCUMENT_HOVER, types.HoverParams(**self.at(name, place)))
        return found and found.contents.value

    def definition(self, name, place):
        params = types.DefinitionParams(**self.at(name, place))
        found = self.request(types.TEXT_DOCUMENT_DEFINITION, params)
        return [self.marked(each.uri, each.range) for each in found]

    def references(self, name, place, with_declaration=True):
        context = types.ReferenceContext(with_declaration)
        params = types.ReferenceParams(context=context, **self.at(name, place))
        found = self.request(types.TEXT_DOCUMENT_REFERENCES, params)
        return [self.marked(each.uri, each.range) for each in found]

    def prepare_rename(self, name, place):
        params = types.PrepareRenameParams(**self.at(name, place))
        found = self.request(types.TEXT_DOCUMENT_PREPARE_RENAME, params)
        return found and self.marked(self.uri(name), found)

    def rename(self, name, place, new):
        params = types.RenameParams(new_name=new, **self.at(name, place))
        edit = self.request(types.TEXT_DOCUMENT_RENAME, params)
        return edit and self.applied(edit)

    def complete(self, name, place):
        params = types.CompletionParams(**self.at(name, place))
        return {each.label: each for each in self.request(types.TEXT_DOCUMENT_COMPLETION, params)}

    def outline(self, name):
        params = types.DocumentSymbolParams(self.id(name))
        return self.request(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, params)

    def formatted(self, name):
        params = types.DocumentFormattingParams(self.id(name), types.FormattingOptions(2, True))
        return self.edited(self.uri(name), self.request(types.TEXT_DOCUMENT_FORMATTING, params))

    def fixes(self, name, place):
        position = self.at(name, place)["position"]
        params = types.CodeActionParams(
            self.id(name), types.Range(position, position), types.CodeActionContext([])
        )
        actions = self.request(types.TEXT_DOCUMENT_CODE_ACTION, params)
        return {each.title: self.applied(each.edit) for each in actions}


@pytest.fixture(scope="session")
def start_editor():
    return Editor


@pytest.fixture(scope="session")
def running_editor(tmp_path_factory):
    editor = Editor(tmp_path_factory.mktemp("editor"), "--stdio")
    yield editor
    editor.stop()


@pytest.fixture
def editor(running_editor, tmp_path):
    running_editor.move(tmp_path, is_added=True)
    yield running_editor
    for name in [*running_editor.buffers]:
        running_editor.close(name)
    running_editor.move(tmp_path, is_added=False)
    logged, running_editor.logged = running_editor.logged, []
    assert not logged
