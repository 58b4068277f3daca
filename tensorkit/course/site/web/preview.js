// The lesson as plain HTML, until Jupyter has drawn it.

import { $, words } from "./page.js";
import { setState } from "./notices.js";

const sections = [...document.querySelectorAll("#preview [data-cell]")];
const asked = new Set(); // the ids of the cells that the student ran, in order
let chosen = null;

function ask(section) {
  if (section.querySelector(".run")) {
    asked.add(section.dataset.cell);
    section.classList.add("waiting");
    if (document.body.dataset.python === "loading") setState("loading", words.waiting);
  }
}

function choose(section) {
  chosen = section;
  section.focus({ preventScroll: true });
}

$("#preview").onclick = ({ target }) => {
  const section = target.closest("[data-cell]");
  if (section) choose(section);
  if (target.matches(".run")) ask(section);
};

function onKey(event) {
  if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  const section = event.target.closest("#preview [data-cell]:focus-within") ?? chosen ?? sections[0];
  ask(section);
  if (event.shiftKey) {
    document.activeElement.blur();
    choose(sections[sections.indexOf(section) + 1] ?? section);
    chosen.scrollIntoView({ block: "nearest" });
  }
}
addEventListener("keydown", onKey);

// Shows `notebook` at the place where the student was reading, and returns the cells that wait to run.
export function handOver(notebook) {
  const cellOf = (section) => notebook.widgets.find((cell) => cell.model.id === section?.dataset.cell);
  const top = $("#preview").getBoundingClientRect().top;
  const anchor = [chosen, ...sections].find((each) => cellOf(each) && each.getBoundingClientRect().bottom > top && each.getBoundingClientRect().top < innerHeight);
  if (cellOf(chosen)) notebook.activeCellIndex = notebook.widgets.indexOf(cellOf(chosen));
  if (anchor && $("#preview").scrollTop) {
    notebook.outerNode.scrollTop += cellOf(anchor).node.getBoundingClientRect().top - anchor.getBoundingClientRect().top;
  }
  removeEventListener("keydown", onKey);
  $("#preview").remove();
  document.body.classList.add("live");
  if (!$("dialog").open) notebook.activeCell?.node.focus({ preventScroll: true });
  return [...asked].map((cell) => cellOf({ dataset: { cell } })).filter(Boolean);
}
