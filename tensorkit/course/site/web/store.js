// The student's files, in this browser: an IndexedDB for each site, from a path to one of Jupyter's contents models.

import { createStore, del, get, keys, promisifyRequest } from "./idb-keyval.js";
import { SITE } from "./page.js";

export const PRIVATE = ".tensorkit/";
export const EARLIER = `${PRIVATE}earlier/`;

const database = createStore(`tensorkit ${new URL(SITE).pathname}`, "files");
const unsaved = new Map(); // what the browser refused. It lasts as long as this page, and can be downloaded.
const seen = new Map(); // when each file was last changed, as far as this tab knows

export const events = new EventTarget();
export const hasUnsaved = () => unsaved.size > 0;

export function fileModel(path, content, format = "json") {
  const now = new Date().toISOString();
  const type = path.endsWith(".ipynb") ? "notebook" : "file";
  return { name: path.split("/").pop(), path, type, format, content, writable: true, created: now, last_modified: now };
}

export const movedTo = (path, model) => ({ ...model, path, name: path.split("/").pop() });

// A browser may refuse in three ways: no IndexedDB at all, an exception, or a rejection.
const attempt = (work, otherwise) => (async () => work())().catch(() => otherwise);

export async function peek(path) {
  return unsaved.get(path) ?? attempt(() => get(path, database));
}

// Reads a file in order to change it. If it changes again before `write`, that version is kept too.
export async function read(path) {
  const model = await peek(path);
  seen.set(path, model?.last_modified);
  return model;
}

export async function changedElsewhere(path) {
  const model = await peek(path);
  return model !== undefined && !unsaved.has(path) && model.last_modified !== seen.get(path);
}

export async function paths() {
  return [...new Set([...(await attempt(() => keys(database), [])), ...unsaved.keys()])].sort();
}

export async function remove(path) {
  unsaved.delete(path);
  await attempt(() => del(path, database));
}

export function earlierPath(path, model) {
  return `${EARLIER}${model.last_modified.replaceAll(":", "-")}/${path}`;
}

// One transaction, so a lesson is never replaced before its earlier version is safe.
export async function write(path, model, { keepEarlier = false } = {}) {
  const held = unsaved.get(path);
  if (held && keepEarlier) await write(earlierPath(path, held), held);
  const isSaved = await attempt(() =>
    database("readwrite", (files) => {
      files.get(path).onsuccess = ({ target: { result: old } }) => {
        const isUnseen = old?.type === "notebook" && old.last_modified !== seen.get(path);
        if (old && (keepEarlier || isUnseen)) files.put(old, earlierPath(path, old));
        files.put(model, path);
      };
      return promisifyRequest(files.transaction).then(() => true);
    }),
  );
  if (isSaved) {
    seen.set(path, model.last_modified);
    unsaved.delete(path);
  } else {
    unsaved.set(path, model);
  }
  events.dispatchEvent(new Event("written"));
}
