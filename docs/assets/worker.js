// Python lives here, off the page's thread, so that a runaway loop can be stopped.
import { loadPyodide } from "../vendor/pyodide/pyodide.mjs";

const wheels = new URL("../vendor/wheels/", import.meta.url);
const report = (progress) => postMessage({ progress });

// An import cannot wait for a promise, so the request is synchronous. A worker may block.
function download(name, { file, bytes }) {
  report(`Loading ${name} (${(bytes / 1e6).toFixed(1)} MB)…`);
  const request = new XMLHttpRequest();
  request.open("GET", new URL(file, wheels), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${file} could not be loaded (${request.status})`);
  return request.response;
}

async function start() {
  report("Loading Python. This takes a few seconds, once…");
  const index = await (await fetch(new URL("index.json", wheels))).json();
  const pyodide = await loadPyodide();
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.globals.set("install", (name) => {
    if (!Object.hasOwn(index, name)) return false;
    pyodide.unpackArchive(download(name, index[name]), "zip", { extractDir });
    delete index[name];
    report("Running…");
    return true;
  });
  return pyodide.runPython(`
import importlib, json, sys

class InstallOnImport:
    def find_spec(self, name, path=None, target=None):
        if path is None and install(name):
            importlib.invalidate_caches()

sys.meta_path.insert(0, InstallOnImport())

def call(name, arguments):
    module, function = name.split(".")
    found = getattr(importlib.import_module("docs_build.in_browser." + module), function)
    return json.dumps(found(*json.loads(arguments)))

call`);
}

const started = start();

onmessage = async ({ data: { name, values } }) => {
  try {
    const call = await started;
    report("Running…");
    postMessage({ result: JSON.parse(call(name, JSON.stringify(values))) });
  } catch (error) {
    postMessage({ error: error.message.trim().split("\n").at(-1) });
  }
};
