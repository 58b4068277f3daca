const PROGRAM = `
def attempt(work, into):
    try:
        return carry_over(work, into)._asdict()
    except (AttributeError, KeyError, TypeError, ValueError):
        return None

json.dumps([attempt(*pair) for pair in json.loads(pairs)])
`;

onmessage = async ({ data: { python, pairs } }) => {
  try {
    const { loadPyodide } = await import(`${python}pyodide.mjs`);
    const lockFileURL = new URL("pyodide-lock.json", import.meta.url).href;
    const [pyodide, rule] = await Promise.all([loadPyodide({ lockFileURL }), fetch("updates.py")]);
    pyodide.runPython(await rule.text());
    pyodide.globals.set("pairs", pairs);
    postMessage({ results: pyodide.runPython(PROGRAM) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
