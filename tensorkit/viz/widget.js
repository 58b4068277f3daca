// Python draws the picture. This only lights cells and passes the student's input back.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function add(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function centre(cell) {
  const box = cell.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function neighbour(cells, from, [dx, dy]) {
  const [x0, y0] = centre(from);
  let best = from, bestCost = Infinity;
  for (const cell of cells) {
    const [x, y] = centre(cell);
    const ahead = (x - x0) * dx + (y - y0) * dy;
    const cost = ahead + 8 * Math.abs((x - x0) * dy + (y - y0) * dx);
    if (ahead > 1 && cost < bestCost) [best, bestCost] = [cell, cost];
  }
  return best;
}

function render({ model, el }) {
  el.classList.add("tk-picture");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the arrow keys and Enter
  const sheet = add(el, "style", "");
  const canvas = add(el, "div", "tk-canvas");
  const readout = add(el, "div", "tk-readout");
  const message = add(el, "div", "tk-message");
  canvas.tabIndex = 0;
  canvas.role = "application";
  readout.ariaLive = message.ariaLive = "polite";
  let cells = [], spots = [], current = null, editor = null;

  function point(number) {
    current = number;
    const spot = spots[number];
    const lights = new Set(spot?.lights);
    cells.forEach((cell, each) => {
      cell.classList.toggle("lit", spots[each].marks.some((mark) => lights.has(mark)));
      cell.classList.toggle("pointed", each === number);
    });
    readout.replaceChildren();
    for (const [text, style] of spot?.says ?? [[model.get("frame").prompt, "tk-prompt"]]) {
      add(readout, "span", style, text);
    }
  }

  function openEditor() {
    const spot = current;
    editor = add(readout, "input", "tk-editor");
    editor.value = cells[spot].querySelector(".mid").textContent;
    editor.ariaLabel = readout.textContent;
    editor.onblur = () => { editor = null; point(spot); };
    editor.onkeydown = (event) => {
      event.stopPropagation();
      if (event.isComposing) return; // this Enter only confirms Korean or Japanese input
      if (event.key === "Enter") model.send({ spot, typed: editor.value });
      if (event.key === "Enter" || event.key === "Escape") canvas.focus();
    };
    editor.focus();
    editor.select();
  }

  function draw() {
    const frame = model.get("frame");
    editor?.blur();
    const parsed = document.createElement("template");
    parsed.innerHTML = frame.svg; // Python has escaped every piece of text in it
    // A new <style> makes the browser restyle all of JupyterLab, so the old one is kept if it will do.
    const style = parsed.content.querySelector("style");
    if (sheet.textContent !== style.textContent) sheet.textContent = style.textContent;
    style.remove();
    canvas.replaceChildren(parsed.content);
    canvas.ariaLabel = frame.description;
    el.lang = frame.language;
    spots = frame.spots.map(([marks, lights, says, edits, clicks]) => ({ marks, lights, says, edits, clicks }));
    cells = [...canvas.querySelectorAll("[data-spot]")].sort((a, b) => a.dataset.spot - b.dataset.spot);
    point(current < spots.length ? current : null);
  }

  const spotOf = (event) => {
    const cell = event.target.closest("[data-spot]");
    return cell ? Number(cell.dataset.spot) : null;
  };
  canvas.onpointermove = (event) => { if (!editor && spotOf(event) !== current) point(spotOf(event)); };
  canvas.onpointerleave = () => { if (!editor) point(null); };
  canvas.onclick = (event) => {
    point(spotOf(event) ?? current);
    if (spots[spotOf(event)]?.clicks) model.send({ spot: current });
  };
  canvas.ondblclick = (event) => { if (spots[spotOf(event)]?.edits) openEditor(); };
  canvas.onkeydown = (event) => {
    if (event.key in DIRECTIONS && cells.length) {
      point(current === null ? 0 : cells.indexOf(neighbour(cells, cells[current], DIRECTIONS[event.key])));
    } else if (event.key === "Enter" && spots[current]?.edits) {
      openEditor();
    } else if (event.key === "Enter" && spots[current]?.clicks) {
      model.send({ spot: current });
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };

  const showMessage = () => { message.textContent = model.get("message"); };
  model.on("change:frame", draw);
  model.on("change:message", showMessage);
  draw();
  showMessage();
}

export default { render };
