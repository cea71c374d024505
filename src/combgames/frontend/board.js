// Makes the SVG of to_svg(..., entry=...) answer to the mouse and the keyboard.

// Calls onPick(id) when a target is clicked, or chosen with the arrow keys and Enter.
// Returns show(svg), which puts a new picture in the element and keeps the cursor.
export function attachBoard(element, onPick) {
  const picture = document.createElement("div");
  const voice = document.createElement("div");
  voice.setAttribute("aria-live", "polite");
  voice.style.cssText = "position:absolute;width:1px;height:1px;overflow:hidden;opacity:0";
  element.replaceChildren(picture, voice);
  element.tabIndex = 0;
  element.setAttribute("role", "application");
  element.setAttribute("aria-label", "Board. The arrow keys move the cursor, and Enter picks.");

  let cursor = null; // a target: its id, node and centre
  let column = null; // the x that up and down keep to, as in a text editor
  let visible = false;
  let answered = false; // whether a new picture has come since the last click

  const targets = () => [...picture.querySelectorAll("[data-target]")].map(describe);

  function place(target) {
    cursor?.node.removeAttribute("style");
    cursor?.node.removeAttribute("data-cursor");
    cursor = target ?? cursor;
    if (!target || !visible) return;
    target.node.dataset.cursor = "true";
    target.node.style.cssText =
      "stroke:#111;stroke-width:3;stroke-dasharray:6 6;filter:drop-shadow(0 0 1.5px #fff)";
    const note = "live" in target.node.dataset ? ", can be picked" : "";
    voice.textContent = target.node.getAttribute("aria-label") + note;
  }

  // Stay on the same target, or else go to the nearest live one.
  function settle() {
    const all = targets();
    const live = all.filter((target) => "live" in target.node.dataset);
    const away = (t) => (cursor ? Math.hypot(t.x - cursor.x, t.y - cursor.y) : 0);
    place(all.find((target) => target.id === cursor?.id) ?? least(live, away));
  }

  function step(dx, dy) {
    const ahead = (t) => (t.x - cursor.x) * dx + (t.y - cursor.y) * dy;
    const onward = targets().filter((t) => ahead(t) > 1 && (dy || Math.abs(t.y - cursor.y) <= 1));
    column = dy ? (column ?? cursor.x) : null;
    place(least(onward, (t) => 1000 * ahead(t) + Math.abs(t.x - (column ?? t.x))) ?? cursor);
    cursor.node.scrollIntoView({ block: "nearest" });
  }

  element.addEventListener("click", (event) => {
    const node = event.target.closest("[data-target]");
    // A double click is one pick, or its second half would move in a position not yet seen.
    if (!node || (event.detail > 1 && answered && !takesTwoClicks(node))) return;
    [visible, column, answered] = [false, null, false];
    place(describe(node));
    onPick(node.dataset.target);
  });

  element.addEventListener("keydown", (event) => {
    const picks = event.key === "Enter" || event.key === " ";
    const chord = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (chord || !(picks || event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    const wasVisible = visible;
    visible = true;
    settle();
    if (!cursor?.node.isConnected) return;
    if (!picks) step(...ARROWS[event.key]);
    else if (wasVisible && !event.repeat) onPick(cursor.id);
  });

  element.addEventListener("focus", () => {
    visible = element.matches(":focus-visible");
    settle();
  });
  element.addEventListener("blur", () => {
    visible = false;
    settle();
  });

  return function show(svg) {
    picture.innerHTML = svg;
    answered = true;
    if (cursor || visible) settle();
  };
}

// Puts text in an element. Lines that are set in columns keep them, in a typewriter font.
export function writeNote(element, text) {
  const lines = text.split("\n").filter(Boolean);
  const spans = lines.map((line) => {
    const span = document.createElement("span");
    span.textContent = line;
    span.style.display = "block";
    if (line.includes("  ")) span.style.cssText += "white-space:pre;font-family:monospace";
    return span;
  });
  element.replaceChildren(...spans);
}

// A skittle that falls alone is picked twice, and so is a digit of 11.
function takesTwoClicks(node) {
  return "live" in node.dataset && (node.ariaPressed || /^\(\d\)$/.test(node.dataset.target));
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function describe(node) {
  const [x, y, width, height] = ["x", "y", "width", "height"].map((n) => +node.getAttribute(n));
  return { id: node.dataset.target, node, x: x + width / 2, y: y + height / 2 };
}

function least(items, cost) {
  return items.reduce((best, item) => (cost(item) < cost(best) ? item : best), items[0]);
}
