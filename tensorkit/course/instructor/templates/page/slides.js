// Arrow keys, Space or a click move through the slides. A cell's output waits for one more step.
const slides = [];
for (const cell of document.querySelectorAll("section[data-slide]")) {
  const type = cell.dataset.slide;
  if (type === "skip" || type === "notes") continue;
  if (type === "slide" || type === "subslide" || !slides.length) slides.push([]);
  slides.at(-1).push(cell);
}
const steps = slides.flatMap((cells) =>
  cells.flatMap((cell, last) => {
    const step = { cells, last };
    if (cell.querySelector(".jp-OutputArea-output")) return [{ ...step, asking: true }, step];
    return ["", "-"].includes(cells[last + 1]?.dataset.slide) && !cells[last + 1].querySelector(".jp-OutputArea-output") ? [] : [step];
  }),
);
const main = document.querySelector("main");
let current = 0;

function go(step) {
  current = Math.max(0, Math.min(step, steps.length - 1));
  const { cells, last, asking } = steps[current];
  for (const cell of document.querySelectorAll(".current")) cell.className = "";
  cells.forEach((cell, number) => {
    cell.className = `current ${number > last ? "waiting" : number === last && asking ? "asking" : ""}`;
  });
  main.style.zoom = 1;
  main.style.zoom = Math.min(innerWidth / main.offsetWidth, (innerHeight - 24) / main.offsetHeight);
  document.querySelector("footer").textContent = `${slides.indexOf(cells) + 1} / ${slides.length}`;
}

const MOVES = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -1e9, End: 1e9 };
onkeydown = (event) => { if (event.key in MOVES) go(current + MOVES[event.key]); };
onclick = () => { if (getSelection().isCollapsed) go(current + 1); };
onload = onresize = () => go(current);
