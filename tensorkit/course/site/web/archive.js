// All of a student's work as one ZIP file. docs/site.md describes it.

import { carryOver } from "./carrying.js";
import { element, words } from "./page.js";
import * as store from "./store.js";

const FORMAT = 1;
const STUDENT = `${store.PRIVATE}work.json`;
const MOST_MEGABYTES = 200; // unpacked
const MOST_FILES = 5000;
const LESSON = /^[a-z]{2,3}\/[^/]+\.ipynb$/;
const JUNK = /(^|\/)(__MACOSX\/|\.DS_Store$|\.ipynb_checkpoints\/)|\/$/;

export class Refusal extends Error {} // its message is for the student

const zipLibrary = () => import("./fflate.js");

export async function student() {
  const id = crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
  return (await store.peek(STUDENT))?.content ?? { format: FORMAT, id, name: "" };
}

export async function setStudent(changes) {
  await store.write(STUDENT, store.fileModel(STUDENT, { ...(await student()), ...changes }));
}

export async function download() {
  const { strToU8, zipSync } = await zipLibrary();
  if (!(await store.paths()).some((path) => LESSON.test(path))) throw new Refusal(words.nothingYet);
  await setStudent({});
  const encoders = {
    json: (content) => strToU8(JSON.stringify(content, null, 1)),
    text: strToU8,
    base64: (content) => strToU8(atob(content), true),
  };
  const files = {};
  for (const path of await store.paths()) {
    const { type, format, content } = await store.peek(path);
    if (type !== "directory") files[path] = encoders[format](content);
  }
  const { name, id } = await student();
  const fileName = [name.replace(/[\\/:*?"<>|]/g, " ").trim(), id, "tensorkit-work.zip"].filter(Boolean).join("_");
  const href = URL.createObjectURL(new Blob([zipSync(files)], { type: "application/zip" }));
  element("a", { href, download: fileName }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

async function unpack(file) {
  const { strFromU8, unzipSync } = await zipLibrary();
  let bytes = 0, count = 0;
  const within = (size) => {
    if (size > MOST_MEGABYTES * 1e6) throw new Refusal(words.tooLarge.replace("{megabytes}", MOST_MEGABYTES));
    if (++count > MOST_FILES) throw new Refusal(words.notWork);
    return true;
  };
  try {
    within(file.size);
    const filter = ({ name, originalSize }) => within((bytes += originalSize)) && !JUNK.test(name);
    const members = Object.entries(unzipSync(new Uint8Array(await file.arrayBuffer()), { filter }));
    // Safari unpacks a download, and packing it again puts a folder around it.
    const around = members.find(([name]) => name.endsWith(STUDENT))[0].slice(0, -STUDENT.length);
    const models = members.filter(([name]) => name.startsWith(around)).map(([name, content]) => {
      const path = name.slice(around.length);
      if (path.split("/").includes("..")) throw new Error(path);
      if (path !== STUDENT && !path.endsWith(".ipynb")) return store.fileModel(path, btoa(strFromU8(content, true)), "base64");
      return store.fileModel(path, JSON.parse(strFromU8(content)));
    });
    const { format, id, name } = models.find(({ path }) => path === STUDENT).content;
    if (format !== FORMAT || !/^\w+$/.test(id) || typeof name !== "string") throw new Error(STUDENT);
    models.filter(({ type }) => type === "notebook").forEach(({ content }) => distrust(content));
    return { owner: { id, name }, models: models.filter(({ path }) => path !== STUDENT) };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(words.notWork);
  }
}

// Jupyter runs the scripts in a trusted cell's outputs, and anyone may have made this file.
function distrust(notebook) {
  for (const cell of notebook.cells) delete cell.metadata.trusted;
}

// Adds the file's work to what is here. Nothing is written unless all of it can be read.
export async function restore(file) {
  const { owner, models } = await unpack(file);
  const names = { theirs: owner.name, ours: (await student()).name };
  const question = words.anotherName.replace(/{(\w+)}/g, (_, key) => names[key]);
  if (names.theirs && names.ours && names.theirs !== names.ours && !confirm(question)) throw new Refusal("");
  const lessons = models.filter(({ path }) => LESSON.test(path));
  const present = await Promise.all(lessons.map(({ path }) => store.read(path)));
  const carried = await carryOver(lessons.map(({ content }, number) => [content, present[number]?.content ?? content]));
  if (carried.includes(null)) throw new Refusal(words.notWork);
  for (const [number, { path }] of lessons.entries()) {
    distrust(carried[number].notebook);
    await store.write(path, store.fileModel(path, carried[number].notebook), { keepEarlier: carried[number].doubled > 0 });
  }
  for (const model of models.filter((each) => !lessons.includes(each))) {
    const old = await store.read(model.path);
    if (old && model.path.startsWith(store.PRIVATE)) continue;
    await store.write(model.path, model, { keepEarlier: old?.content !== model.content });
  }
  if (!(await student()).name) await setStudent(owner);
  return { count: lessons.length, doubled: carried.some((each) => each.doubled) };
}
