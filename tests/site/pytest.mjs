// Runs pytest in Pyodide, under Node.js. `folder` holds all that it may import.

import { pathToFileURL } from "node:url";

const [runtime, folder, ...options] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { CI: "true" } });
pyodide.mountNodeFS("/site", folder);
try {
  pyodide.runPython("import os, sys; os.chdir('/site'); sys.path.append('/site')");
  process.exitCode = Number(pyodide.runPython("import pytest; lambda options: int(pytest.main(list(options)))")(options));
} catch (error) {
  console.error(error.message); // Node.js would bury it under a line of minified source
  process.exitCode = 1;
}
