import { python } from "@codemirror/lang-python";
import { StreamLanguage } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, basicSetup } from "codemirror";

const STRING = /"(?:[^"\\]|\\.)*"?/;

/** `rules` are a pattern, a style, and whether it only counts at the start of a line. */
function highlighting(rules) {
  return StreamLanguage.define({
    languageData: { commentTokens: { line: "//" } },
    token(stream) {
      if (stream.eatSpace()) return null;
      const isFirst = stream.column() === stream.indentation();
      const rule = rules.find(([pattern, , leads]) => (isFirst || !leads) && stream.match(pattern));
      if (!rule && !stream.match(/^[\w.$]+/)) stream.next();
      return rule?.[1] ?? null;
    },
  });
}

const common = [
  [/^\/\/.*/, "comment"],
  [new RegExp(`^${STRING.source}`), "string"],
  [/^(?:[!#][\w.]+|(?:[su]?i|b?f)\d+\b|index\b)/, "typeName"],
  [/^\d[\d.]*/, "number"],
];

const languages = {
  // No word is reserved in a spec, so one is a keyword only where a statement starts.
  spec: highlighting([[/^[a-z_]+(?= )/, "keyword", true], ...common, [/^[A-Z]\w*/, "typeName"]]),
  ir: highlighting([...common, [/^[%^@][\w$.-]+/, "labelName"], [/^\w+\.[\w.]+/, "keyword"]]),
  python: python(),
};

export class Editor {
  /** Without `onChange` it is read-only. */
  constructor(parent, language, onChange) {
    const editing = EditorView.updateListener.of((update) => update.docChanged && onChange());
    this.view = new EditorView({
      parent,
      extensions: [
        basicSetup,
        languages[language],
        EditorView.contentAttributes.of({ "aria-label": parent.dataset.label }),
        onChange ? [editing, lintGutter()] : EditorState.readOnly.of(true),
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    if (insert === this.text) return;
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** Each mark has `from`, `to`, `severity` and `message`. */
  mark(marks) {
    const within = (offset) => Math.min(offset, this.view.state.doc.length);
    const placed = marks.map((each) => ({ ...each, from: within(each.from), to: within(each.to) }));
    this.view.dispatch(setDiagnostics(this.view.state, placed));
  }
}
