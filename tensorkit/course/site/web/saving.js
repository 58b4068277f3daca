// Saves the open lesson after every change, and follows changes from another tab.

import { page } from "./page.js";
import * as store from "./store.js";

const PAUSE_MS = 250;

export function saveAsTheyGo(context, forgetOpened) {
  let queue = Promise.resolve(), timer = null;
  const inTurn = (step) => {
    const result = queue.then(step);
    queue = result.catch(console.warn);
    return result;
  };

  async function saveNow() {
    clearTimeout(timer);
    timer = null;
    if (!context.model.dirty && !store.hasUnsaved()) return;
    // A tab in the background has only new results, which must not bury what was typed in another.
    if (document.hasFocus() || !(await store.changedElsewhere(page.path))) await context.save();
  }

  async function showStored() {
    forgetOpened();
    await context.revert();
    context.model.dirty = false;
  }

  const save = () => inTurn(saveNow);
  const follow = () => inTurn(async () => (await store.changedElsewhere(page.path)) && showStored());
  context.model.contentChanged.connect(() => (timer ??= setTimeout(save, PAUSE_MS)));
  addEventListener("focus", follow);
  addEventListener("pageshow", follow);
  addEventListener("blur", save);
  document.addEventListener("visibilitychange", () => (document.hidden ? save() : follow()));
  addEventListener("beforeunload", (event) => {
    if (context.model.dirty || store.hasUnsaved()) event.preventDefault();
    save();
  });

  // `change` rewrites the stored lesson. No save may fall between that and showing it.
  const around = (change) =>
    inTurn(async () => {
      await saveNow();
      return change().finally(showStored);
    });
  return { save, around };
}
