// Python, off the page's thread. bridge.py is its other half.

const UNPACK = `
import io, lzma, sys, zipfile
sys.path.append("/site")
lambda archive: zipfile.ZipFile(io.BytesIO(lzma.decompress(archive.to_bytes()))).extractall("/site")`;

const at = (path) => new URL(`../${path}`, location.href).href;
const fail = (error) => postMessage({ failure: String(error) });

async function download(path) {
  const response = await fetch(at(path));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

// Python asks for numpy in the middle of an import, and cannot wait for a promise. A worker may block, but not every
// browser lets the service worker answer a request that does. So a copy on this device is read beforehand.
let keptNumpy;

async function readKeptNumpy() {
  keptNumpy ??= await (await self.caches?.match(at(SITE.numpy)).catch(() => {}))?.arrayBuffer();
}

function downloadBlocking(path) {
  const request = new XMLHttpRequest();
  request.open("GET", at(path), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${path}: ${request.status}`);
  return request.response;
}

// Pyodide only logs a .wasm that is missing or cut short, and then loadPyodide never settles.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...given) => {
  const attempt = instantiateStreaming(...given);
  attempt.catch(fail);
  return attempt;
};

async function loadPython() {
  const inflated = ({ body }) => new Response(body.pipeThrough(new DecompressionStream("gzip"))).blob();
  const indexURL = at(SITE.runtime);
  const [{ loadPyodide }, { default: createPyodideModule }, library] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
    download(SITE.library).then(inflated),
  ]);
  return loadPyodide({ indexURL, createPyodideModule, stdLibURL: URL.createObjectURL(library) });
}

async function start() {
  const [pyodide, workbook] = await Promise.all([loadPython(), download(SITE.workbook).then((response) => response.arrayBuffer())]);
  const unpack = pyodide.runPython(UNPACK);

  function fetchNumpy() {
    postMessage({ numpy: true });
    try {
      unpack(keptNumpy ?? downloadBlocking(SITE.numpy));
    } catch (error) {
      fail(error);
    }
  }

  unpack(workbook);
  return pyodide.pyimport("workbook.hosting.site.bridge").start(fetchNumpy);
}

const started = start();
let latest;

// A chapter has one batch on its way at a time, so any earlier one is from a chapter that the reader has left.
onmessage = ({ data }) => {
  latest = data;
  Promise.all([started, readKeptNumpy()])
    .then(([answer]) => data === latest && postMessage({ reply: answer(data) }))
    .catch(fail);
};
started.catch(fail);
