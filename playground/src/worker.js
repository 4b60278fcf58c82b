const progress = (text, share) => postMessage({ kind: "progress", text, share });

async function start() {
  progress("Loading Python", 0.1);
  const packages = fetch("packages.zip");
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  const pyodide = await loadPyodide();
  progress("Loading irdef", 0.5);
  const response = await packages;
  if (!response.ok) throw new Error(`packages.zip: ${response.statusText}`);
  pyodide.unpackArchive(await response.arrayBuffer(), "zip", { extractDir: "/packages" });
  progress("Starting irdef", 0.7);
  pyodide.runPython("import sys; sys.path.append('/packages')");
  return pyodide.pyimport("bridge");
}

const started = start();

onmessage = async ({ data }) => {
  try {
    const bridge = await started;
    progress("Working");
    for (const result of bridge.results(JSON.stringify(data))) {
      postMessage({ kind: "result", ...JSON.parse(result) });
    }
    postMessage({ kind: "done" });
  } catch (error) {
    postMessage({ kind: "failed", text: String(error).trim().split("\n").at(-1) });
  }
};
