// The student's own copy of this page's lesson.

import { carryOver } from "./carrying.js";
import { SITE, fetchJson, page } from "./page.js";
import * as store from "./store.js";

const published = () => fetchJson(SITE + page.folders.course + page.path.split("/").map(encodeURIComponent).join("/"));
const replaceWith = (notebook, keepEarlier) => store.write(page.path, store.fileModel(page.path, notebook), { keepEarlier });

// Makes the copy, or brings it up to date. After an update, returns what was carried over.
export async function prepareCopy() {
  if (!(await store.read(page.path))) await startAfresh();
  try {
    const updated = await update();
    return (await takeOverRenamed()) ?? updated;
  } catch (error) {
    console.warn(error); // the connection broke: the copy opens as it is, and the next visit tries again
  }
}

async function update() {
  const own = await store.read(page.path);
  if (own.content.metadata?.tensorkit?.version === page.version) return;
  const lesson = await published();
  const [carried] = await carryOver([[own.content, lesson]]);
  await replaceWith(carried?.notebook ?? lesson, carried?.own_cells !== 0);
  return carried;
}

// A lesson that has left the course is this one under an old name, if most of its cells are here.
async function takeOverRenamed() {
  const handedOut = ({ content }) => Object.values(content?.metadata?.tensorkit?.cells ?? {});
  const here = handedOut(await store.peek(page.path));
  let carried;
  for (const path of await store.paths()) {
    const [folder, file] = path.split("/");
    if (folder !== page.language || !file?.endsWith(".ipynb") || file in page.links) continue;
    const old = await store.peek(path);
    if (handedOut(old).filter((text) => here.includes(text)).length * 2 <= handedOut(old).length) continue;
    await store.write(store.earlierPath(page.path, old), old);
    carried = await bringBack(old);
    if (!store.hasUnsaved()) await store.remove(path);
  }
  return carried;
}

export async function startAfresh() {
  await replaceWith(await published(), true);
}

export async function earlierVersions() {
  const paths = (await store.paths()).filter((path) => path.startsWith(store.EARLIER) && path.endsWith(`Z/${page.path}`));
  return Promise.all(paths.reverse().map(store.peek));
}

export async function bringBack(earlier) {
  const [carried] = await carryOver([[earlier.content, (await store.read(page.path)).content]]);
  await replaceWith(carried.notebook, false);
  return carried;
}
