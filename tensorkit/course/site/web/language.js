// The site's root sends each visitor on, to their language.

import { remembered } from "./page.js";

const offered = [...document.querySelectorAll("a[lang]")].map((link) => link.lang);
const wanted = [remembered("language"), ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()), "en"];
location.replace(`${wanted.find((code) => offered.includes(code)) ?? offered[0]}/`);
