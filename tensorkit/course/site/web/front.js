// The front page: a picture that answers without Python, and the way back to the last lesson.

import { $, SITE, page, remembered, words } from "./page.js";
import * as store from "./store.js";
import widget from "./widget.js";
import { setUpWork } from "./work.js";

const pictures = JSON.parse($("#pictures").textContent);
const buttons = [...document.querySelectorAll(".operations button")];
const listeners = {};
let chosen = buttons[0];

function frame() {
  const { spots, ...rest } = pictures[chosen.textContent];
  // Editing an element needs Python, so no spot offers it here.
  return { ...rest, prompt: "", spots: spots.map((spot) => spot.slice(0, 3)) };
}

const model = { get: (name) => (name === "frame" ? frame() : ""), on: (event, listener) => (listeners[event] = listener), send() {} };
$("#picture").replaceChildren();
widget.render({ model, el: $("#picture") });
for (const button of buttons) {
  button.onclick = () => {
    chosen = button;
    buttons.forEach((each) => each.setAttribute("aria-pressed", each === chosen));
    listeners["change:frame"]();
  };
}

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = () => (document.body.dataset.jpThemeLight = !dark.matches); // what the picture's style reads
dark.onchange();

for (const link of document.querySelectorAll(".languages a")) link.onclick = () => void remembered("language", link.lang);

const last = SITE + remembered(`last ${page.language}`);
const card = [...document.querySelectorAll(".lessons a")].find((link) => link.href === last);
if (card) {
  $("#start").href = last;
  $("#start").textContent = words.goOn.replace("{lesson}", () => card.querySelector("b").textContent);
}

// For a shared computer. It is offered only once the work is safe in a file.
$("#leave").onclick = async () => {
  if (!confirm(words.leaveQuestion)) return;
  for (const path of await store.paths()) await store.remove(path);
  remembered(`last ${page.language}`, "");
  location.reload();
};
setUpWork({ onDownloaded: () => void ($("#leaving").hidden = false) });
