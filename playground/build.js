// Writes the playground into the manual's site. `make site` has installed the packages.

import { cpSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const OUT = "../build/site/try";
const PACKAGES = "../build/playground-packages";
const PYODIDE = [
  "pyodide-lock.json",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide.mjs",
  "python_stdlib.zip",
];

await build({
  entryPoints: ["src/index.html", "src/main.js", "src/style.css", "src/worker.js"],
  outdir: OUT,
  bundle: true,
  minify: true,
  format: "esm",
  external: ["./pyodide/*"],
  loader: { ".html": "copy", ".irdef": "text", ".mlir": "text" },
});
for (const name of PYODIDE) cpSync(`node_modules/pyodide/${name}`, `${OUT}/pyodide/${name}`);

// Pyodide compiles the modules here, so that no browser has to. MarkupSafe does without its C.
cpSync("bridge.py", `${PACKAGES}/bridge.py`);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/installed", resolve(PACKAGES));
pyodide.runPython(`
import compileall, py_compile, shutil

left_out = shutil.ignore_patterns("*.so", "*.pyd", "*.c", "bin", "direct_url.json")
shutil.copytree("/installed", "/packages", ignore=left_out)
mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
assert compileall.compile_dir("/packages", quiet=1, invalidation_mode=mode)
shutil.make_archive("/archive", "zip", "/packages")
`);
writeFileSync(`${OUT}/packages.zip`, pyodide.FS.readFile("/archive.zip"));
