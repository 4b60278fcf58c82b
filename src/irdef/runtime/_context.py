"""The context: loaded dialects and the storage of types and attributes.

This is the top of the runtime. Every other module names `Context` only in annotations, and
reaches the printer and builtin through the context of the object in hand.
"""

from __future__ import annotations

from _thread import RLock, get_ident
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any, Self, TypeVar

from . import _text
from ._bytecode import MAGIC
from ._copying import Shared
from ._core import Core
from ._current import current_context, entered
from ._dialect import Dialect, dialect_of
from ._errors import DialectNotLoadedError, IRError, NotRegisteredError, expected, shortened
from ._hooks import Hooks
from ._interfaces import ItemInterface, OpInterface
from ._limits import gc_paused
from ._locations import LOCATION_CLASSES
from ._operation import Operation
from ._uniqued import Attribute, Type, Uniqued

C = TypeVar("C")

_SIGILS = {"op": "", "type": "!", "attribute": "#"}
_SHORT = 100
_MOST_SHOWN_ELEMENTS = 100
_MOST_ANALYSES = 64  # each keeps its IR alive


class Context(Shared):
    """Holds the loaded dialects and owns the IR made with them. `with` makes it the current one.

    Builtin, and whatever the given dialects import, load too. `loader` is asked, once, for any
    other dialect whose name comes up.
    """

    def __init__(
        self,
        *dialects: Dialect | ModuleType,
        allow_unregistered: bool = False,
        loader: Callable[[str], Dialect | ModuleType | None] | None = None,
    ) -> None:
        self.allow_unregistered = allow_unregistered
        self._loader = loader
        self._asked: set[str] = set()
        self._loading = RLock()
        self._dialects: dict[str, Dialect] = {}  # replaced, not changed, under other threads' eyes
        self._ops: dict[str, type[Operation]] = {}  # those that have come up
        self._types: dict[str, type[Type]] = {}
        self._attributes: dict[str, type[Attribute]] = {}
        self._implementations: dict[tuple[type, type], Callable[[Any], Any]] = {}
        self._uniqued: dict[type[Uniqued], dict[Any, Any]] = {c: {} for c in LOCATION_CLASSES}
        self._has_aliases = False  # whether any stored type or attribute prints through an alias
        self._data_size = 0  # of the bytes in all types and attributes, each counted once
        self._constants: dict[object, Any] = {}  # what generated code makes once in a context
        self._passed: set[object] = set()  # the types and attributes of ops that were checked
        self._short_texts: dict[Type | Attribute, str] = {}
        self._analyses: dict[object, Any] | None = None  # each change of IR drops them
        builtin = dialect_of(import_module("irdef.dialects.builtin"))
        self._load(dialects, [builtin])

    @cached_property
    def _core(self) -> Core:
        core: Core = import_module("irdef.dialects.builtin._hooks.core")
        return core

    @cached_property
    def _verify(self) -> Callable[[Operation, bool], None]:
        from ._verifier import verifier  # loaded on first use, as the parser and the printer are

        return verifier()

    @staticmethod
    def current() -> Context:
        """The context of the innermost `with`. Raises if there is none."""
        return current_context()

    def __enter__(self) -> Self:
        entered.contexts.set((*entered.contexts.get(), self))
        return self

    def __exit__(self, *exception: object) -> None:
        entered.contexts.set(entered.contexts.get()[:-1])

    @property
    def dialects(self) -> Mapping[str, Dialect]:
        """The dialects that are loaded now, by name."""
        return dict(self._dialects)

    def load(self, *dialects: Dialect | ModuleType) -> None:
        """Load dialects, and those of their imports whose names are still free."""
        with self._loading:
            self._load(dialects, [])

    def parse(self, text: str | bytes, name: str = "<string>", verify: bool = True) -> Operation:
        """Parse a file's text or bytecode. Anything but a single module is wrapped in one."""
        with gc_paused():
            with self:  # hooks make types and attributes in the current context
                module = self._read(text, name)
            if verify:
                self._accept(module)
        return module

    def _accept(self, module: Operation) -> None:
        """Verify what was just read, and replace its retired ops."""
        module.verify()
        if upgrading := [each for each in self._dialects.values() if each._upgrades]:
            with self:
                import_module("irdef.rewrite._upgrade").upgrade(module, upgrading)

    def _read(self, source: object, name: str) -> Operation:
        if isinstance(source, bytes | bytearray | memoryview):
            if (data := bytes(source)).startswith(MAGIC):
                from ._bytecode._reader import read_module

                return read_module(self, data, name)
            source = data.decode(errors="surrogateescape")
        if not isinstance(source, str):
            raise expected("IR text as a str, or a file's bytes", source)
        return _text.parse_module(self, source, name)

    def parse_type(self, text: str) -> Type:
        with self:
            return _text.parse_type(self, _require_text(text))

    def parse_attribute(self, text: str) -> Attribute:
        with self:
            return _text.parse_attribute(self, _require_text(text))

    def __repr__(self) -> str:
        return f"<context of {', '.join(sorted(self._dialects))}>"

    def _current_analyses(self) -> dict[object, Any]:
        """The same dict until any IR of this context changes."""
        analyses = self._analyses
        if analyses is None or len(analyses) > _MOST_ANALYSES:
            analyses = self._analyses = {}
        return analyses

    def _analysis(self, make: Callable[..., C], *arguments: object) -> C:
        """`make(*arguments)`, kept for this thread until any IR of this context changes."""
        analyses, key = self._current_analyses(), (get_ident(), make, *arguments)
        if key not in analyses:
            analyses[key] = make(*arguments)
        found: C = analyses[key]
        return found

    def _op_text(self, op: Operation, **options: Any) -> str:
        with self:
            return _text.print_op(op, **options)

    def _op_bytecode(self, op: Operation) -> bytes:
        from ._bytecode._writer import write_op

        with self:
            return write_op(op)

    def _brief_text(self, item: Any) -> str:
        """For a message or a `repr`: without large elements, and never long."""
        if item._size <= _MOST_SHOWN_ELEMENTS:
            return shortened(self._item_text(item))
        with self:
            return shortened(_text.print_item(item, _MOST_SHOWN_ELEMENTS))

    def _item_text(self, item: Type | Attribute) -> str:
        if text := self._short_texts.get(item):
            return text
        with self:
            text = _text.print_item(item)
        if len(text) <= _SHORT:
            self._short_texts[item] = text
        return text

    def _load(self, explicit: Iterable[Dialect | ModuleType], imports: list[Dialect]) -> None:
        chosen = dict(self._dialects)
        for dialect in map(dialect_of, explicit):
            if chosen.setdefault(dialect.name, dialect) is not dialect:
                raise IRError(f"two different dialects are named '{dialect.name}'; load only one")
            imports += dialect.imports
        for dialect in imports:
            if dialect.name not in chosen:
                chosen[dialect.name] = dialect
                imports += dialect.imports
        new = [dialect for name, dialect in chosen.items() if name not in self._dialects]
        for dialect in new:  # first, since it may fail
            if dialect._hooks is not None:
                Hooks.bind(dialect._hooks)
        for dialect in new:
            self._register(dialect)
        self._dialects = chosen

    def _register(self, dialect: Dialect) -> None:
        for interface, target, adaptor in dialect._implementations:
            self._implementations[interface, target] = adaptor
            for base in interface.__mro__[1:]:
                if issubclass(base, (OpInterface, ItemInterface)):
                    self._implementations.setdefault((base, target), adaptor)
        self._types.update({cls.NAME: cls for cls in dialect.types})
        self._attributes.update({cls.NAME: cls for cls in dialect.attributes})

    def _dialect(self, name: str) -> Dialect | None:
        """The dialect of this name, which the loader gets one chance to supply."""
        if name not in self._dialects and self._loader is not None and name not in self._asked:
            with self._loading:
                if name not in self._dialects and name not in self._asked:
                    if (found := self._loader(name)) is not None:
                        self.load(found)
                    self._asked.add(name)
        return self._dialects.get(name)

    # Each of these three takes a full name. It gives None for what is to be kept opaque, and
    # otherwise raises a registration error that has no location yet.

    def _op_class(self, name: str) -> type[Operation] | None:
        cls = self._ops.get(name)
        if cls is None and (cls := self._find("op", self._ops_beside(name), name)):
            self._ops[name] = cls
        return cls

    def _ops_beside(self, name: str) -> Mapping[str, type[Operation]]:
        prefix, _, mnemonic = name.partition(".")
        dialect = self._dialect(prefix) if mnemonic else None
        return dialect._ops if dialect else {}

    def _type_class(self, name: str) -> type[Type] | None:
        return self._types.get(name) or self._find("type", self._types, name)

    def _attribute_class(self, name: str) -> type[Attribute] | None:
        return self._attributes.get(name) or self._find("attribute", self._attributes, name)

    def _find(self, kind: str, table: Mapping[str, C], name: str) -> C | None:
        prefix, _, mnemonic = name.partition(".")
        if kind == "op" and not mnemonic and self.allow_unregistered:
            return None  # `"index"()` is no op of the dialect `index`
        dialect = self._dialect(prefix)
        if dialect is None:
            if self.allow_unregistered:
                return None
            raise DialectNotLoadedError(
                f"{_not_loaded(kind, name)}, or keep it opaque with `allow_unregistered=True` "
                "(`--allow-unregistered-dialect`)"
            )
        name = dialect._formerly.get(_SIGILS[kind] + name, name)
        if name not in table:
            admits_ops = dialect._allows_unknown_ops and self.allow_unregistered
            if admits_ops if kind == "op" else dialect._is_provisional:
                return None
            raise NotRegisteredError(
                f"{_not_registered(kind, name)}: {_suggestion(name, list(table))}"
                f"declare it in the spec, or add its class to `Dialect({kind}s=...)`"
            )
        return table[name]

    def _require_op(self, cls: type[Operation]) -> None:
        if self._ops.get(cls.NAME) is not cls:
            self._require_class("op", self._ops_beside(cls.NAME), cls, cls.NAME)
            self._ops[cls.NAME] = cls

    def _require_uniqued(self, cls: type[Uniqued]) -> None:
        if issubclass(cls, Type):
            self._require_class("type", self._types, cls, cls.NAME)
        else:
            self._require_class("attribute", self._attributes, cls, cls.NAME)

    def _require_class(self, kind: str, table: Mapping[str, type], cls: type, name: str) -> None:
        if not name:
            raise IRError(f"{cls.__name__} is a base class, not any one {kind}")
        if self._dialect(name.partition(".")[0]) is None:
            raise DialectNotLoadedError(_not_loaded(kind, name))
        if name not in table:
            raise NotRegisteredError(
                f"{_not_registered(kind, name)}: add {cls.__name__} to `Dialect({kind}s=...)`, "
                "or load the generated module, which lists everything"
            )
        if table[name] is not cls:
            raise NotRegisteredError(
                f"the {kind} '{_SIGILS[kind]}{name}' is registered with another class, from "
                f"'{table[name].__module__}': use that one, or load the module of this one, "
                f"'{cls.__module__}'"
            )


def _not_loaded(kind: str, name: str) -> str:
    dialect = name.partition(".")[0]
    return (
        f"the {kind} '{_SIGILS[kind]}{name}' needs the dialect '{dialect}', which is not loaded: "
        "pass its module to `Context(...)` or `Context.load` (`--spec`)"
    )


def _not_registered(kind: str, name: str) -> str:
    dialect = name.partition(".")[0]
    return (
        f"the dialect '{dialect}' is loaded, but has no {kind} '{_SIGILS[kind]}{name}' registered"
    )


def _suggestion(name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches  # slow to import, and needed only for this error

    dialect, _, mnemonic = name.partition(".")
    siblings = [other.partition(".")[2] for other in known if other.startswith(f"{dialect}.")]
    close = get_close_matches(mnemonic, siblings, 1, 0.7)
    return f"did you mean '{dialect}.{close[0]}'? If not, " if close else ""


def _require_text(text: object) -> str:
    if not isinstance(text, str):
        raise expected("IR text as a str", text)
    return text
