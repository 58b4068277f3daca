// Runs Python code in a built site's own Pyodide, with its kernel, and saves the value of the last line.
// node pyodide.mjs SITE REPOSITORY CODE RESULT_FILE

import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

// Node would print the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [site, repository, code, resultFile] = process.argv.slice(2);
const html = readFileSync(join(site, "en", "00_start", "index.html"), "utf8");
const { folders, jupyter } = JSON.parse(html.match(/id="page-data"[^>]*>(.*?)<\/script>/s)[1]);
const [{ loadPyodideOptions: options }] = Object.values(jupyter.litePluginSettings);

const { loadPyodide } = await import(pathToFileURL(join(site, folders.python, "pyodide.mjs")));
const pyodide = await loadPyodide({
  ...options,
  lockFileURL: join(site, folders.course, options.lockFileURL),
  packageCacheDir: join(site, folders.course),
});
pyodide.mountNodeFS(mkdir("/course"), join(site, folders.course));
pyodide.mountNodeFS(mkdir("/repository/tests"), join(repository, "tests"));
pyodide.mountNodeFS(mkdir("/scratch"), dirname(resultFile));
pyodide.runPython("import sys, pyodide_kernel; sys.dont_write_bytecode = True; sys.path.append('/repository')");
writeFileSync(resultFile, await pyodide.runPythonAsync(code));

function mkdir(path) {
  pyodide.FS.mkdirTree(path);
  return path;
}
