import { Editor } from "./editors.js";
import { examples } from "./examples.js";
import { decode, encode } from "./link.js";
import { Session } from "./session.js";

const PAUSE = 400; // milliseconds after the last key
const byId = (id) => document.getElementById(id);
const boxes = [...document.querySelectorAll("#flags input")];
const tabs = [...document.querySelectorAll("[role=tab]")];

let timer;
const soon = () => {
  clearTimeout(timer);
  timer = setTimeout(run, PAUSE);
};
const editors = {
  spec: new Editor(byId("spec"), "spec", soon),
  ir: new Editor(byId("ir"), "ir", soon),
  python: new Editor(byId("python"), "python"),
  samples: new Editor(byId("samples"), "ir"),
  printed: new Editor(byId("printed"), "ir"),
};

function report(text, isBusy = false, share = undefined) {
  byId("status").textContent = text;
  byId("progress").hidden = byId("stop").hidden = !isBusy;
  if (share) byId("progress").value = share;
  else byId("progress").removeAttribute("value");
}

const session = new Session({
  progress: ({ text, share }) => report(`${text}…`, true, share),
  done: () => report("Ready"),
  failed: ({ text }) => report(`It failed: ${text}`),
  result({ pane, text, errors, marks }) {
    if (pane === "findings") {
      byId("findings").textContent = text || "The spec has no findings.";
      byId("count").textContent = marks.length ? ` (${marks.length})` : "";
      return editors.spec.mark(marks);
    }
    editors[pane].text = text;
    if (pane === "printed") {
      byId("errors").textContent = errors;
      editors.ir.mark(marks);
    }
  },
});

function state() {
  const flags = boxes.filter((box) => box.checked).map((box) => box.value);
  return { spec: editors.spec.text, ir: editors.ir.text, flags };
}

async function keep() {
  history.replaceState(null, "", `#${await encode(state())}`);
}

function run() {
  clearTimeout(timer);
  session.run(state());
  keep();
}

function show({ spec, ir, flags }) {
  editors.spec.text = spec;
  editors.ir.text = ir;
  for (const box of boxes) box.checked = flags.includes(box.value);
  run();
}

async function openLink() {
  const fragment = location.hash.slice(1);
  const shared = fragment ? await decode(fragment).catch(() => null) : null;
  byId("damaged").hidden = Boolean(shared || !fragment);
  byId("examples").selectedIndex = shared ? 0 : 1;
  show(shared ?? Object.values(examples)[0]);
}

byId("examples").append(...Object.keys(examples).map((name) => new Option(name)));
byId("examples").onchange = ({ target }) => show(examples[target.value]);
byId("flags").onchange = run;
byId("stop").onclick = () => {
  session.stop();
  report("Stopped. Edit something to start again.");
};
byId("share").onclick = async () => {
  await keep();
  try {
    await navigator.clipboard.writeText(location.href);
    byId("status").textContent = "The link is copied.";
  } catch {
    byId("status").textContent = "Copy the link from the address bar.";
  }
};
for (const chosen of tabs) {
  chosen.onclick = () => {
    for (const tab of tabs) {
      tab.ariaSelected = tab === chosen;
      byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
    }
  };
}
onhashchange = openLink;
openLink();
