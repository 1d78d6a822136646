// Compiles Python with the very Pyodide that will run it.
// Argument: Pyodide's folder.
// Input: a JSON list of [path, source]. Output: a JSON list of .pyc files in base64.
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
// Tracebacks keep their lines. Their columns would be a sixth of the download.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
const compileAll = pyodide.runPython(`
import base64, importlib.util, json, marshal

# A .pyc of this kind is trusted without a look at its source (PEP 552).
UNCHECKED = (1).to_bytes(4, "little")

def pyc(path, source):
    code = compile(source, path, "exec", dont_inherit=True, optimize=2)
    header = importlib.util.MAGIC_NUMBER + UNCHECKED + importlib.util.source_hash(source.encode())
    return base64.b64encode(header + marshal.dumps(code)).decode()

lambda jobs: json.dumps([pyc(*job) for job in json.loads(jobs)])
`);
try {
  process.stdout.write(compileAll(await text(process.stdin)));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
