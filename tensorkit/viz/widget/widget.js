// Python draws the picture. This only lights cells and passes the student's input back.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PATIENCE_MS = 2000; // for Python's answer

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

// The lowest point of `element` that is not scrolled out of sight.
function lowestVisible(element) {
  let lowest = innerHeight;
  for (let each = element.parentElement; each && each !== document.body; each = each.parentElement) {
    if (getComputedStyle(each).overflowY !== "visible") lowest = Math.min(lowest, each.getBoundingClientRect().bottom);
  }
  return lowest;
}

function render({ model, el }) {
  el.classList.add("tk-picture");
  const sheet = add(el, "style", "");
  const notice = add(el, "div", "tk-message"); // right under the controls
  const canvas = add(el, "div", "tk-canvas");
  const footer = add(el, "div", "tk-footer");
  const readout = add(footer, "div", "tk-readout");
  const refusal = add(footer, "div", "tk-message");
  canvas.tabIndex = 0;
  canvas.role = "application";
  readout.ariaLive = notice.ariaLive = refusal.ariaLive = "polite";
  let cells = [], spots = [], current = null, editor = null;
  let silence = "", waiting = null; // the name of the sentence that says why Python doesn't answer

  function send(content) {
    waiting ??= setTimeout(() => showState((silence ||= "noAnswer")), PATIENCE_MS);
    model.send(content);
  }

  function showState() {
    const [message, isStale] = [model.get("message"), model.get("is_stale")];
    notice.textContent = silence ? model.get("frame")[silence] : isStale ? message : "";
    refusal.textContent = silence || isStale ? "" : message;
    el.classList.toggle("tk-stale", Boolean(silence || isStale));
    canvas.inert = silence === "ended";
    if (silence === "ended" && controls()) controls().inert = true;
    keepFooterInSight();
  }

  // Under a tall picture, the formula would be off the screen. It then floats at the window's lower edge.
  function keepFooterInSight() {
    footer.style.translate = "";
    const box = footer.getBoundingClientRect(), cell = cells[current]?.getBoundingClientRect();
    let top = Math.min(box.top, lowestVisible(el) - box.height);
    if (cell && top < cell.bottom) top = cell.top - box.height - 4;
    const floats = Boolean(cell) && top < box.top - 1;
    footer.classList.toggle("tk-floating", floats);
    if (floats) footer.style.translate = `0 ${((top - box.top) * footer.offsetHeight) / box.height}px`; // a slide is zoomed
  }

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
    keepFooterInSight();
  }

  function openEditor(typed) {
    const spot = current, { exact } = spots[spot];
    const { x, y, width, height } = cells[spot].querySelector("rect").getBBox();
    const input = (editor = add(canvas, "input", "tk-editor"));
    const wide = Math.max(width, 9 * exact.length + 40);
    const left = Math.max(0, Math.min(x, canvas.scrollWidth - wide));
    Object.assign(input.style, { left: `${left}px`, top: `${y}px`, width: `${wide}px`, height: `${height}px` });
    input.value = typed ?? exact;
    input.ariaLabel = readout.textContent;
    input.onblur = () => {
      editor = null;
      queueMicrotask(() => input.remove());
    };
    input.onkeydown = (event) => {
      // This Enter only confirms Korean or Japanese input. Ctrl+S is for the notebook.
      if (event.isComposing) return event.stopPropagation();
      if (event.key === "Enter" && input.value !== exact) send({ spot, typed: input.value });
      if (event.key === "Enter" || event.key === "Escape") canvas.focus({ preventScroll: true });
      if (!isShortcut(event)) event.stopPropagation();
    };
    input.focus({ preventScroll: true });
    if (typed === undefined) input.select();
  }

  function draw() {
    const frame = model.get("frame");
    if (editor) canvas.focus({ preventScroll: true });
    const parsed = document.createElement("template");
    parsed.innerHTML = frame.svg; // Python has escaped every piece of text in it
    // A new <style> makes the browser restyle all of JupyterLab, so the old one is kept if it will do.
    const style = parsed.content.querySelector("style");
    if (sheet.textContent !== style.textContent) sheet.textContent = style.textContent;
    style.remove();
    const old = canvas.querySelector("svg");
    old ? old.replaceWith(parsed.content) : canvas.append(parsed.content);
    canvas.ariaLabel = frame.description;
    el.lang = frame.language;
    spots = frame.spots.map(([marks, lights, says, exact, clicks]) => ({ marks, lights, says, exact, clicks }));
    cells = [...canvas.querySelectorAll("[data-spot]")].sort((a, b) => a.dataset.spot - b.dataset.spot);
    point(current < spots.length ? current : null);
  }

  const controls = () => el.closest(".tk-explorer")?.querySelector(".tk-controls");
  const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
  const spotOf = (event) => {
    const cell = event.target.closest("[data-spot]");
    return cell ? Number(cell.dataset.spot) : null;
  };
  canvas.onpointermove = (event) => { if (!editor && spotOf(event) !== current) point(spotOf(event)); };
  canvas.onpointerleave = (event) => { if (!editor && event.pointerType !== "touch") point(null); };
  canvas.onclick = (event) => {
    point(spotOf(event) ?? current);
    if (spots[spotOf(event)]?.clicks) send({ spot: current });
  };
  canvas.ondblclick = (event) => { if (spots[spotOf(event)]?.exact) openEditor(); };
  canvas.onkeydown = (event) => {
    if (isShortcut(event) || event.key === "Tab") return;
    if (event.key in DIRECTIONS && cells.length) {
      point(current === null ? 0 : cells.indexOf(neighbour(cells, cells[current], DIRECTIONS[event.key])));
      cells[current].scrollIntoView({ block: "nearest", inline: "nearest" });
      keepFooterInSight();
    } else if (event.key === "Escape") {
      point(null);
      canvas.blur();
      el.closest("[tabindex]")?.focus({ preventScroll: true });
    } else if (/^(Enter|[-.\d])$/.test(event.key) && spots[current]?.exact) {
      openEditor(event.key === "Enter" ? undefined : event.key);
    } else if (event.key === "Enter" && spots[current]?.clicks) {
      send({ spot: current });
    } else if (event.key.length > 1) {
      return;
    } // Any other letter is dropped. To Jupyter, "x" means cut this cell, and "1" means make it a heading.
    event.preventDefault();
    event.stopPropagation();
  };

  // A picture is never shrunk. Python breaks its lines again, and what is still too wide scrolls.
  let resizing;
  const watcher = new ResizeObserver(() => {
    clearTimeout(resizing);
    resizing = setTimeout(() => {
      const { room, fullRoom } = model.get("frame"), width = canvas.clientWidth;
      const isCramped = canvas.scrollWidth > width && width < room;
      if (width && !silence && (isCramped || (room < fullRoom && width > room + 40))) model.send({ room: width });
    }, 50);
  });
  watcher.observe(canvas);

  // The controls are not ours, so Python is asked to answer whenever one is used.
  const ping = (event) => { if (controls()?.contains(event.target)) send({}); };
  for (const name of ["pointerup", "keyup"]) addEventListener(name, ping, true);
  model.on("msg:custom", () => {
    clearTimeout(waiting);
    waiting = null;
    showState((silence = ""));
  });
  model.on("comm_live_update", () => showState((silence = "ended")));
  model.on("change:frame", draw);
  model.on("change:message change:is_stale", showState);
  draw();
  showState();
  return () => {
    watcher.disconnect();
    for (const name of ["pointerup", "keyup"]) removeEventListener(name, ping, true);
  };
}

export default { render };
