"""The page that lists what is left to do after an import, by cause."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

import attrs

from irdef.diagnostics import Diagnostic
from irdef.fmt import UnreadableSpec, format_spec

from .draft import Definition, Draft, Line, helper_names, one_line
from .notes import Gap, Note

_OF_PREDICATES = (Gap.PREDICATE, Gap.FUNCTION, Gap.CLASS)
_FOR_THE_RECORD = (Gap.COMPLETION, Gap.AMBIGUITY, Gap.DEFAULT, Gap.DIFFERENCE, Gap.CODE)
_CONSTRAINED = re.compile(r"^(?:operand|result|attr|param|constraint) \w+ ?[:=](.*)", re.MULTILINE)
_STARTS = {Gap.RULE: "// require condition, message;", Gap.TRAIT: "// require condition, message;"}
_MOST_NAMED = 20  # of the ops that only use a helper

_Entry = tuple[Definition, Note]


@attrs.frozen
class _Task:
    entries: Sequence[_Entry]
    ops: Sequence[str]


def _entries(draft: Draft) -> Iterator[tuple[Line, _Entry]]:
    for definition in draft.definitions:
        for line in definition.lines:
            notes = [line.note, *(Note(Gap.AMBIGUITY, each) for each in line.allowed.values())]
            yield from ((line, (definition, note)) for note in notes if note)


def notes_of(draft: Draft, done: Collection[Line] = ()) -> Iterator[tuple[str, Note]]:
    return ((each.subject, note) for line, (each, note) in _entries(draft) if line not in done)


def predicate_gaps(draft: Draft) -> dict[str, frozenset[Gap]]:
    """For each definition, the sorts of untranslated predicate that its fields lead to."""
    gaps: dict[str, frozenset[Gap]] = {}
    for definition in draft.definitions:  # a helper comes before those that use it
        lines = definition.lines
        found = {line.note.gap for line in lines if line.note and line.note.gap in _OF_PREDICATES}
        for line in lines:
            if declared := _CONSTRAINED.search(line.code):
                found.update(*(gaps.get(word, ()) for word in re.findall(r"\w+", declared[1])))
        gaps[definition.subject] = frozenset(found)
    return gaps


def report(draft: Draft, done: Collection[Line], misfits: Sequence[Diagnostic]) -> str:
    """`done` are the lines that the extension finishes, and `misfits` are findings in it."""
    name, every = draft.dialect, list(_entries(draft))
    left = [entry for line, entry in every if line not in done]
    tasks = _tasks([entry for entry in left if entry[1].gap not in _FOR_THE_RECORD], draft)
    intro = (
        f"Finish these in `{name}.extend.irdef`, which no import writes. The tasks that reach the "
        "most ops come first, and the spec marks each with `// ODS:`."
    )
    blocks = [f"# What is left to do in `{name}`", intro if tasks else "There are no tasks."]
    if misfits:
        blocks.append(f"## Extensions that no longer fit ({len(misfits)})")
        blocks.append("\n".join(map(_misfit, misfits)))
    for task in tasks:
        blocks += _task_blocks(task)
    sections = {gap.value: [each for each in left if each[1].gap is gap] for gap in _FOR_THE_RECORD}
    sections["Finished in the extension"] = [entry for line, entry in every if line in done]
    for title, entries in sections.items():
        if entries:
            blocks += [f"## {title} ({len(entries)})", _listed(entries)]
    return "\n\n".join(blocks) + "\n"


def _tasks(entries: Iterable[_Entry], draft: Draft) -> list[_Task]:
    groups: dict[tuple[Gap, str], list[_Entry]] = defaultdict(list)
    for definition, note in entries:
        is_shared = note.gap is Gap.RULE or definition.declares[0] == "op"
        cause = note.cause or (note.message if is_shared else definition.subject)
        groups[note.gap, "" if note.gap is Gap.VERIFIER else cause].append((definition, note))
    users = _users(draft)
    tasks = [
        _Task(group, list(dict.fromkeys(op for each, _ in group for op in users[each])))
        for group in groups.values()
    ]
    return sorted(tasks, key=lambda task: -len(task.ops))


def _users(draft: Draft) -> dict[Definition, list[str]]:
    """The ops that name each definition, at any remove. An op counts as its own user."""
    definitions = draft.definitions
    sigils = {"type": "!", "attr": "#", "op": " ", "extend": " ", "dialect": " ", "import": " "}
    by_name = {sigils.get(d.declares[0], "") + d.declares[1]: d for d in definitions}
    named = {}
    for each in definitions:
        words = re.findall(r"[!#][\w.]+|\w+", " ".join(line.code for line in each.lines))
        named[each] = {by_name[word] for word in words if word in by_name}
    users: dict[Definition, list[str]] = defaultdict(list)
    for op in (each for each in definitions if each.declares[0] == "op"):
        reached: set[Definition] = set()
        new = {op}
        while new:
            reached |= new
            new = {other for each in new for other in named[each]} - reached
        for each in reached:
            users[each].append(op.subject)
    return users


def _task_blocks(task: _Task) -> Iterator[str]:
    first, note = task.entries[0]
    is_one = len(task.entries) == 1 and note.gap is not Gap.VERIFIER
    cause = note.cause or first.subject * is_one
    count = f"{len(task.ops)} op{'s' * (len(task.ops) != 1)}"
    yield f"## {note.gap.value}{f': `{cause}`' * bool(cause)} ({count})"
    yield _listed(task.entries)
    subjects = {each.subject for each, _ in task.entries}
    if others := [f"`{op}`" for op in task.ops if op not in subjects]:
        more = f" and {len(others) - _MOST_NAMED} more" * (len(others) > _MOST_NAMED)
        yield f"Used by {', '.join(others[:_MOST_NAMED])}{more}."
    text = "\n".join(_starts(task.entries))
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall(r"^\s*`*", text, re.MULTILINE)))
    try:
        text = format_spec(text)
    except UnreadableSpec:  # a format that is no format of ours
        text += "\n"
    yield f"{fence}irdef\n{text}{fence}"


def _starts(entries: Sequence[_Entry]) -> Iterator[str]:
    """Declarations for the extension. Subjects that need the same statements share an `extend`."""
    shared: dict[tuple[str, str], list[str]] = defaultdict(list)
    for definition, note in entries:
        keyword, name = definition.declares
        if note.gap is Gap.DIRECTIVE and keyword == "op":
            continue  # the directive's own note has it
        if note.start and (not keyword or helper_names([(keyword, name)])):
            yield note.start
        elif note.cause:
            yield f"extend template {note.cause} {{\n{note.start}\n}}"
            return
        else:
            shared[keyword, note.start or _STARTS.get(note.gap, "// its fields")].append(name)
    for (keyword, start), names in shared.items():
        yield f"extend {keyword} {', '.join(dict.fromkeys(names))} {{\n{start}\n}}"


def _listed(entries: Sequence[_Entry]) -> str:
    """A line for each message, after all that it is said of."""
    subjects: dict[str, list[str]] = defaultdict(list)
    for definition, note in entries:
        subjects[note.message].append(f"`{definition.subject}`")
    return "\n".join(f"- {', '.join(names)}: {_escaped(text)}" for text, names in subjects.items())


def _misfit(error: Diagnostic) -> str:
    span = error.primary.span
    place = f"{span.source.path.name}:{span.source.position(span.start)[0]}"
    return f"- {_escaped(f'{place}: {error.message}')}"


def _escaped(message: str) -> str:
    return re.sub(r"[\\`*_<\[&$|~]", r"\\\g<0>", one_line(message))
