// A lesson's page: from plain HTML to a running notebook that saves itself.

import { bringBack, earlierVersions, prepareCopy, startAfresh } from "./copy.js";
import { PATH_IN_JUPYTER, startJupyter } from "./jupyter.js";
import { dismiss, notify } from "./notices.js";
import { prepareForOffline, startServiceWorker } from "./offline.js";
import { $, SITE, element, page, remembered, words } from "./page.js";
import { handOver } from "./preview.js";
import { downloadPython, sayLoadFailed, watchPython } from "./python.js";
import { saveAsTheyGo } from "./saving.js";
import * as store from "./store.js";
import { act, setUpWork, withDoubled } from "./work.js";

const FILE = page.path.split("/")[1];

// Until the notebook is open, there is nothing on screen to save or to restart.
const lesson = { save: async () => {}, restart: async () => {} };
const around = (change) => opening.then(() => (lesson.around ? lesson.around(change) : change()));

async function open() {
  const worker = startServiceWorker();
  const downloaded = worker.then(downloadPython).catch((error) => new Promise(() => sayLoadFailed(error)));
  const [carried, jupyter] = await Promise.all([worker.then(prepareCopy), worker.then(startJupyter)]);
  const startKernel = jupyter.kernels.startNew.bind(jupyter.kernels);
  jupyter.kernels.startNew = (options) => downloaded.then(() => startKernel(options));
  await jupyter.app.started;
  const panel = jupyter.manager.open(PATH_IN_JUPYTER, "Notebook", { name: "python" }, { ref: "_noref" });
  await panel.context.ready;
  panel.context.model.dirty = false;
  Object.assign(lesson, saveAsTheyGo(panel.context, jupyter.forgetOpened));
  Object.assign(lesson, watchPython(panel.sessionContext, jupyter.kernels, lesson.save));
  const run = (cell) => jupyter.actions.runCells(panel.content, [cell], panel.sessionContext);
  jupyter.app.shell.add(panel.toolbar, "menu", { rank: 1000 }); // beside the menus, to leave a row for the lesson
  decorateCells(panel.content, run);
  letFingersChooseInMenus();
  leadLinksToPages(panel.node, jupyter.app.serviceManager.contents.defaultDrive);

  await Promise.all([panel.revealed, jupyter.app.restored]);
  await drawn(panel.content);
  const overview = panel.content.widgets.find((cell) => cell.model.getMetadata("tags")?.includes("progress"));
  const wasRunBefore = panel.content.widgets.some((cell) => cell !== overview && cell.model.executionCount);
  if (wasRunBefore) notify("stopped", words.runAgain);
  for (const cell of handOver(panel.content)) await void run(cell); // apart, so that an error drops none
  if (overview && (await hasOtherLessons())) run(overview);
  goToLinkedCell(panel.content);
  if (carried?.own_cells) notify("updated", withDoubled(words.updated, carried.doubled));
  lesson.firstReady.then(prepareForOffline).catch(console.warn);
}

async function hasOtherLessons() {
  return (await store.paths()).some((path) => path.startsWith(`${page.language}/`) && path.endsWith(".ipynb") && path !== page.path);
}

// As in the links of `progress()`.
function goToLinkedCell(notebook) {
  const index = notebook.widgets.findIndex((cell) => location.hash === `#cell-id=${cell.model.id}`);
  if (index < 0) return;
  notebook.activeCellIndex = index;
  notebook.widgets[index].node.scrollIntoView({ block: "start" });
}

// Jupyter draws prose a little after the cells. The student's place can be found once the height stands still.
async function drawn(notebook) {
  for (let height = -1; height !== notebook.outerNode.scrollHeight; ) {
    height = notebook.outerNode.scrollHeight;
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
}

// A tablet has no Shift + Enter. An answer that an update has set aside gets a label, too.
function decorateCells(notebook, run) {
  const add = () => {
    for (const cell of notebook.widgets.filter((each) => !each.node.querySelector(":scope > .run"))) {
      const button = element("button", { className: "run", title: words.run, tabIndex: -1, onclick: () => run(cell) });
      cell.node.append(button);
      if (cell.model.getMetadata("tensorkit") === "kept") cell.node.dataset.kept = words.kept;
    }
  };
  notebook.model.cells.changed.connect(() => queueMicrotask(add));
  add();
}

// Jupyter's menus act on the item that the pointer last moved over, and a tap doesn't move.
function letFingersChooseInMenus() {
  const moveThere = ({ target, clientX, clientY }) => {
    if (!target.closest(".lm-Menu-item")) return;
    for (const name of ["pointermove", "mousemove"]) target.dispatchEvent(new PointerEvent(name, { bubbles: true, clientX, clientY }));
  };
  addEventListener("pointerdown", moveThere, true);
}

function leadLinksToPages(node, drive) {
  const addressOfFile = drive.getDownloadUrl.bind(drive);
  drive.getDownloadUrl = async (path) => {
    const address = page.links[decodeURIComponent(path).replace(`${page.language}/`, "")];
    return address ? SITE + address : addressOfFile(path);
  };
  const pages = Object.values(page.links).map((address) => SITE + address);
  const follow = (event) => {
    const link = event.target.closest("a[href]");
    if (!link || !pages.includes(link.href.split("#")[0]) || link.getAttribute("href").startsWith("#")) return;
    event.stopPropagation(); // or Jupyter would open a file browser
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    lesson.save().then(() => location.assign(link.href));
  };
  node.addEventListener("click", follow, true);
  $(".brand").onclick = (event) => {
    event.preventDefault();
    lesson.save().then(() => location.assign($(".brand").href));
  };
}

async function listEarlierVersions() {
  const rows = (await earlierVersions()).map((model) => {
    const onclick = () =>
      act(async () => {
        const { doubled } = await around(() => bringBack(model));
        $("dialog").close();
        notify("updated", withDoubled(words.broughtBack, doubled));
      });
    const when = new Date(model.last_modified).toLocaleString(page.language);
    return element("li", {}, when, element("button", { className: "button", onclick }, words.bringBack));
  });
  $("#earlier ul").replaceChildren(...rows);
  $("#earlier").hidden = !rows.length;
}

$("#open-work").onclick = () => {
  $("#outcome").textContent = "";
  $("dialog").showModal();
  listEarlierVersions();
};
$("dialog").addEventListener("keydown", (event) => event.stopPropagation()); // Jupyter's shortcuts stay outside

$("#afresh").onclick = () =>
  act(async () => {
    await around(startAfresh);
    $("dialog").close();
    notify("updated", words.startedAfresh);
    lesson.restart();
  });

store.events.addEventListener("written", () => {
  if (!store.hasUnsaved()) return dismiss("unsaved");
  dismiss("where");
  notify("unsaved", words.notSaved, { label: words.download, action: () => $(".download").click(), isUrgent: true });
});

if (!remembered("told")) {
  const action = () => {
    remembered("told", true);
    dismiss("where");
    navigator.storage?.persist?.(); // asks the browser not to clear the work when it is short of room
  };
  notify("where", words.whereWorkLives, { action });
}
remembered(`last ${page.language}`, page.links[FILE]);
setUpWork({ save: () => lesson.save(), around });
const opening = open().catch(sayLoadFailed);
