// Starts JupyterLite on this page, with a few plugins of our own and no build step.

import { isControlled } from "./offline.js";
import { SITE, element, page } from "./page.js";
import { runInTurn } from "./python.js";
import * as store from "./store.js";

const NAME = "tensorkit";
const BASE = SITE + page.folders.jupyter;
// Jupyter reads ":" as the end of a drive's name, and decodes "%".
export const PATH_IN_JUPYTER = page.path.replace(/[%:]/g, "_");

function config() {
  const { litePluginSettings, federated_extensions } = page.jupyter;
  const [kernel] = Object.values(litePluginSettings);
  kernel.pyodideUrl = `${SITE}${page.folders.python}pyodide.mjs`;
  kernel.loadPyodideOptions.lockFileURL = SITE + page.folders.course + kernel.loadPyodideOptions.lockFileURL;
  return {
    ...page.jupyter,
    baseUrl: new URL(BASE).pathname,
    fullStaticUrl: `${BASE}build`,
    settingsUrl: `${BASE}build/schemas`,
    themesUrl: "./build/themes",
    fullLabextensionsUrl: `${BASE}extensions`,
    federated_extensions: [...federated_extensions, { name: NAME, load: `../../../../${page.folders.course}empty.js`, extension: NAME }],
  };
}

// JupyterLite's drive, kept in our store. Python's own files go through it too.
function useOurStore(drive) {
  const folder = { ...store.fileModel(page.language, null), type: "directory" };
  let opened; // Jupyter sees only this tab's changes to the lesson, and so never asks which version to overwrite
  const storage = {
    async getItem(path) {
      if (path === PATH_IN_JUPYTER) return (opened ??= store.movedTo(path, await store.read(page.path)));
      return path === folder.path ? folder : ((await store.read(path)) ?? null);
    },
    async setItem(path, model) {
      if (path !== PATH_IN_JUPYTER) return store.write(path, model);
      keepOnlyStills(model.content);
      model.content.metadata.kernelspec = opened.content.metadata.kernelspec; // no other Jupyter has this kernel
      await store.write(page.path, store.movedTo(page.path, (opened = model)));
    },
    removeItem: store.remove,
    keys: async () => [folder.path, ...(await store.paths()).filter((path) => !path.startsWith(store.PRIVATE))],
    async iterate(visit) {
      for (const path of await storage.keys()) visit(path === folder.path ? folder : await store.peek(path), path);
    },
  };
  Object.defineProperty(drive, "storage", { value: Promise.resolve(storage) });
  return () => (opened = undefined);
}

// What stored.py does on a server.
function keepOnlyStills(notebook) {
  for (const { data } of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
    if ([data?.["text/html"]].flat().join("").startsWith(page.still.mark)) delete data[page.still.view];
  }
}

async function plugins(shared, ready) {
  const load = async (name) => (await Object.values(shared[name])[0].get())();
  const [notebooks, documents, liteUtilities, liteServices] = await Promise.all(
    ["@jupyterlab/notebook", "@jupyterlab/docmanager", "@jupyterlite/apputils", "@jupyterlite/services"].map(load),
  );

  // JupyterLite's own would register its worker, and unregister those of every other course on this host.
  class ServiceWorkerManager extends liteUtilities.ServiceWorkerManager {
    async _initialize() {
      if (!isControlled()) return;
      this._setRegistration(navigator.serviceWorker.controller);
      await this._pingServiceWorker();
    }
  }

  return [
    {
      id: `${NAME}:service-worker`,
      provides: liteUtilities.IServiceWorkerManager,
      requires: [liteServices.IKernelClient],
      activate(app, kernels) {
        const manager = new ServiceWorkerManager({ contents: app.serviceManager.contents });
        manager.registerStdinHandler("kernel", (request) => kernels.handleStdin(request));
        return manager;
      },
    },
    {
      id: `${NAME}:cell-executor`,
      provides: notebooks.INotebookCellExecutor,
      activate: () => ({
        runCell(options) {
          const run = () => notebooks.runCell(options);
          return options.cell.model.type === "code" ? runInTurn(options.cell, run) : run();
        },
      }),
    },
    {
      id: `${NAME}:lesson`,
      autoStart: true,
      requires: [documents.IDocumentManager, notebooks.INotebookTracker, liteServices.IKernelClient],
      activate(app, manager, _tracker, kernels) {
        const forgetOpened = useOurStore(app.serviceManager.contents.defaultDrive);
        ready({ app, manager, kernels, forgetOpened, actions: notebooks.NotebookActions });
      },
    },
  ];
}

export function startJupyter() {
  return new Promise((resolve, reject) => {
    let shared; // webpack's modules, which it hands to each extension
    window._JUPYTERLAB = {
      [NAME]: {
        init: (scope) => void (shared = scope),
        async get() {
          const list = await plugins(shared, resolve).catch(reject);
          return () => list;
        },
      },
    };
    document.head.append(
      element("script", { id: "jupyter-config-data", type: "application/json" }, JSON.stringify(config())),
      element("script", { src: `${BASE}build/notebooks/bundle.js` }),
    );
    // webpack adds a script for each part, and nothing reports one that fails to arrive.
    document.head.addEventListener("error", ({ target }) => target.src?.startsWith(BASE) && reject(new Error(target.src)), true);
  });
}
