// What PyScript loads in place of pyodide.mjs: it hands over the Pyodide that the page is already starting.

export const loadPyodide = () => globalThis.takumoriInterpreter;
