"""The protocol: each request, handed to the module that answers it."""

from __future__ import annotations

import asyncio
import logging
import sys
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

import irdef
from irdef.diagnostics import Edit, Source, Span
from irdef.fmt import UnreadableSpec, format_spec

from . import completion, findings, hover, outline, rename
from .navigation import Names, across_project
from .places import Places, path_of
from .project import Project

_PAUSE = 0.1  # seconds without a change before the specs are checked
_REFUSED = types.LSPErrorCodes.RequestFailed.value

_AtPosition = (
    types.HoverParams | types.DefinitionParams | types.ReferenceParams | types.CompletionParams
    | types.PrepareRenameParams | types.RenameParams
)  # fmt: skip


class _Server(LanguageServer):
    def __init__(self, project: Project) -> None:
        # Whole texts: pygls applies a partial change by Python's line ends, which include U+2028.
        super().__init__("irdef", irdef.__version__, types.TextDocumentSyncKind.Full)
        self.project = project
        self.places = Places(project, self._units)
        self.was_shut_down = False
        self._checking: asyncio.Task[None] | None = None

    def _units(self, text: str) -> int:
        return int(self.workspace.position_codec.impl.num_units(text))

    def cursor(self, params: _AtPosition) -> tuple[Path, int]:
        path = path_of(params.text_document.uri)
        return path, self.places.offset(path, params.position)

    def name_across_project(self, params: _AtPosition) -> tuple[Names, Span] | None:
        # pygls has unquoted the keys of `folders`, so they are no longer URIs.
        named = [folder.uri for folder in self.workspace.folders.values()]
        uris = named or filter(None, [self.workspace.root_uri])
        self.project.roots = [root for root in map(path_of, uris) if root.is_dir()]
        return across_project(self.project, *self.cursor(params))

    def update(self, uri: str) -> None:
        path = path_of(uri)
        self.project.buffers.pop(path, None)  # so that it is the last, and is checked first
        self.project.buffers[path] = self.workspace.get_text_document(uri).source
        self.places.uris[path] = uri
        self.check_soon()

    def check_soon(self) -> None:
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.create_task(self._check())

    async def _check(self) -> None:
        """Every buffer, since a change to one can mend or break those that import it."""
        await asyncio.sleep(_PAUSE)
        for path in reversed([*self.project.buffers]):
            uri = self.places.uri(path)
            try:
                found = findings.diagnostics(self.places, path)
            except Exception as error:  # one spec must not cost the others their findings
                message = f"irdef could not check {path.name}: {error!r}"
                self.window_log_message(types.LogMessageParams(types.MessageType.Error, message))
                continue
            version = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, found, version)
            )
            await asyncio.sleep(0.001)  # a newer change may be waiting


def _opened(ls: _Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.update(params.text_document.uri)


def _changed(ls: _Server, params: types.DidChangeTextDocumentParams) -> None:
    ls.update(params.text_document.uri)


def _closed(ls: _Server, params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.project.buffers.pop(path_of(uri), None)
    ls.places.uris.pop(path_of(uri), None)
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
    ls.check_soon()


def _files_changed(ls: _Server, params: object) -> None:
    ls.check_soon()


def _shut_down(ls: _Server, params: None) -> None:
    ls.was_shut_down = True


def _code_actions(ls: _Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    return findings.quick_fixes(ls.places, path_of(params.text_document.uri), params.range)


def _hover(ls: _Server, params: types.HoverParams) -> types.Hover | None:
    path, offset = ls.cursor(params)
    names = Names(ls.project, [path])
    if name := names.at(path, offset):
        text = types.MarkupContent(types.MarkupKind.Markdown, hover.describe(names, name))
        return types.Hover(text, ls.places.range(name))
    return None


def _definition(ls: _Server, params: types.DefinitionParams) -> list[types.Location]:
    path, offset = ls.cursor(params)
    names = Names(ls.project, [path])
    name = names.at(path, offset)
    return [ls.places.location(span) for span in names.definitions(name)] if name else []


def _references(ls: _Server, params: types.ReferenceParams) -> list[types.Location]:
    if (found := ls.name_across_project(params)) is None:
        return []
    names, name = found
    return [
        ls.places.location(span)
        for span in names.occurrences(name)
        if params.context.include_declaration or names.definitions(span) != [span]
    ]


def _refused(reason: object) -> JsonRpcException:
    return JsonRpcException(str(reason), _REFUSED)


def _is_fault(record: logging.LogRecord) -> bool:
    """pygls logs a traceback for any error in a response, but a refusal is an answer."""
    error = record.exc_info[1] if record.exc_info else None
    return not (isinstance(error, JsonRpcException) and error.code == _REFUSED)


def _prepare_rename(ls: _Server, params: types.PrepareRenameParams) -> types.Range | None:
    if (found := ls.name_across_project(params)) is None:
        return None
    try:
        rename.renamable(*found)
    except rename.Refusal as refusal:
        raise _refused(refusal) from None
    return ls.places.range(found[1])


def _rename(ls: _Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if (found := ls.name_across_project(params)) is None:
        return None
    try:
        return ls.places.workspace_edit(rename.rename(ls.project, *found, params.new_name))
    except rename.Refusal as refusal:
        raise _refused(refusal) from None


def _outline(ls: _Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    return outline.outline(ls.places, path_of(params.text_document.uri))


def _format(ls: _Server, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    path = path_of(params.text_document.uri)
    text = ls.project.text(path)
    try:
        formatted = format_spec(text, path)
    except UnreadableSpec:  # the diagnostics say why
        return []
    whole = Span(Source(path, text), 0, len(text))
    return [] if formatted == text else [ls.places.text_edit(Edit(whole, formatted))]


def _complete(ls: _Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    return completion.complete(ls.places, *ls.cursor(params))


def serve(project: Project) -> int:
    """Talk to an editor on stdin and stdout until it is done. Gives the exit status."""
    server = _Server(project)
    on = server.feature
    fixes = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
    on(types.SHUTDOWN)(_shut_down)
    on(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    on(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    on(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    on(types.TEXT_DOCUMENT_DID_SAVE)(_files_changed)
    on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_files_changed)
    on(types.TEXT_DOCUMENT_CODE_ACTION, fixes)(_code_actions)
    on(types.TEXT_DOCUMENT_HOVER)(_hover)
    on(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    on(types.TEXT_DOCUMENT_REFERENCES)(_references)
    on(types.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
    on(types.TEXT_DOCUMENT_RENAME)(_rename)
    on(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_outline)
    on(types.TEXT_DOCUMENT_FORMATTING)(_format)
    on(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions([*"$.!#"]))(_complete)
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_fault)
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # pygls closes what it is given
        server.start_io(stdout=output)
    return 0 if server.was_shut_down else 1
