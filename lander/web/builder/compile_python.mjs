// Bytecode must come from the Python that will run it, so Pyodide does the compiling, under Node.
// The argument is a folder that has compile_python.py and its inputs.

import process from "node:process";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", String(process.argv[2]));
pyodide.runPython("import runpy; runpy.run_path('/work/compile_python.py', run_name='__main__')");
