// The notebook board's view. It follows board.js in one module. All decisions are made in Python.

function render({ model, el }) {
  el.classList.add("combgames");
  el.innerHTML = `
    <div class="board" data-lm-suppress-shortcuts="true"></div>
    <p class="status" role="status"></p>
    <div class="controls">
      <button class="undo">Undo</button>
      <button class="hint">Hint</button>
      <input type="range" min="0" aria-label="Moves shown" data-lm-suppress-shortcuts="true">
      <span class="ply"></span>
    </div>
    <div class="controls choices"></div>
    <p class="comments"></p>
    <p class="note" role="status"></p>
    <p class="tags"></p>`;
  const part = (selector) => el.querySelector(selector);
  const send = (action, value) => model.send({ action, value, stamp: model.get("view").stamp });
  const show = attachBoard(part(".board"), (target) => send("pick", target));
  const slider = part("input");

  // While the slider is held, answers to its earlier positions must not drag it back.
  let held = false;
  slider.onpointerdown = () => (held = true);
  slider.onpointerup = slider.onpointercancel = () => (held = false);
  slider.oninput = () => send("seek", slider.valueAsNumber);
  part(".undo").onclick = () => send("undo");
  part(".hint").onclick = () => send("hint");

  function update() {
    const view = model.get("view");
    show(view.svg);
    part(".status").textContent = view.status;
    part(".tags").textContent = view.tags;
    part(".comments").textContent = view.comments;
    part(".choices").replaceChildren(
      ...view.choices.map((textContent, index) => {
        const onclick = () => send("follow", index);
        return Object.assign(document.createElement("button"), { textContent, onclick });
      }),
    );
    writeNote(part(".note"), view.note);
    part(".ply").textContent = `${view.ply} / ${view.plies}`;
    part(".undo").disabled = !view.can_undo;
    part(".hint").disabled = !view.can_move;
    slider.max = view.plies;
    if (!held) slider.value = view.ply;
  }
  model.on("change:view", update);
  update();
  return () => model.off("change:view", update);
}

export default { render };
