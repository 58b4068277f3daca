// What the top of a lesson says: the state of Python, and notices under it.

import { $, element, words } from "./page.js";

const shown = new Map();

export function setState(state, text = words[state]) {
  document.body.dataset.python = state;
  $("#status").textContent = text;
}

export function dismiss(name) {
  shown.get(name)?.remove();
  shown.delete(name);
}

export function notify(name, text, { label = words.understood, action = () => dismiss(name), isUrgent = false } = {}) {
  if (shown.get(name)?.firstChild.textContent === text) return;
  dismiss(name);
  const button = element("button", { className: "button", onclick: action }, label);
  const notice = element("p", { className: isUrgent ? "notice urgent" : "notice" }, element("span", {}, text), button);
  notice.setAttribute("role", isUrgent ? "alert" : "status");
  shown.set(name, $("#top").appendChild(notice));
}

// The lesson starts under the notices, and Jupyter lays itself out only when the window changes.
new ResizeObserver(() => {
  document.body.style.setProperty("--top", `${$("#top").offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe($("#top"));
