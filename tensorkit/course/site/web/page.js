// What the build wrote into this page, and where the site is.

export const page = JSON.parse(document.getElementById("page-data")?.textContent ?? "{}");
export const { words } = page;
export const SITE = new URL("../..", import.meta.url).href;
export const $ = (selector) => document.querySelector(selector);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export async function fetchJson(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status} ${address}`);
  return response.json();
}

// Small conveniences. A browser that refuses to store them loses nothing.
export function remembered(name, value) {
  const key = `tensorkit ${SITE} ${name}`;
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}
