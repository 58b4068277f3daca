// The controls under "My work", on the front page and in a lesson.

import { Refusal, download, restore, setStudent, student } from "./archive.js";
import { $, words } from "./page.js";
import { hasUnsaved } from "./store.js";

// Runs one of the student's requests, and says how it went.
export async function act(action) {
  $("#outcome").textContent = words.working;
  try {
    $("#outcome").textContent = (await action()) ?? "";
  } catch (error) {
    console.warn(error);
    $("#outcome").textContent = error instanceof Refusal ? error.message : words.failed;
    $("dialog:not([open])")?.showModal();
  }
}

export const withDoubled = (text, isDoubled) => (isDoubled ? `${text} ${words.doubled}` : text);

// A lesson passes `save`, which stores what is on screen, and `around`, which shows what a change did to it.
export async function setUpWork({ save = async () => {}, around = (change) => change(), onDownloaded }) {
  let naming;
  $("#student").oninput = () => (naming = setStudent({ name: $("#student").value.trim() }));
  for (const button of document.querySelectorAll(".download")) {
    button.onclick = () => act(() => Promise.all([save(), naming]).then(download).then(onDownloaded));
  }
  $("#restore").onclick = () => $("#file").click();
  $("#file").onchange = () => {
    const [file] = $("#file").files;
    if (!file) return;
    act(async () => {
      const { count, doubled } = await around(() => restore(file)).finally(() => ($("#file").value = ""));
      $("#student").value = (await student()).name;
      return hasUnsaved() ? words.notSaved : withDoubled(words.restored.replace("{count}", count), doubled);
    });
  };
  $("#student").value = (await student()).name;
}
