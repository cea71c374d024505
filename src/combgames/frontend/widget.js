// The notebook board's view. It follows board.js in one module. All decisions are made in Python.

const PATIENCE = 2000; // the milliseconds that Python has to say that it heard a message

function render({ model, el }) {
  el.classList.add("combgames");
  el.innerHTML = `
    <p class="silence" role="alert" hidden>Python is not answering. If the kernel was restarted,
      run this cell again. If another cell is running, the board will wake when that ends.</p>
    <div class="game">
      <p class="headline" role="status"></p>
      <div class="board" data-lm-suppress-shortcuts="true"></div>
      <div class="panel">
        <p class="status"></p>
        <div class="controls">
          <button class="undo">Undo</button>
          <button class="hint">Hint</button>
          <select aria-label="Opponent" data-lm-suppress-shortcuts="true"></select>
        </div>
        <div class="controls">
          <input type="range" min="0" aria-label="Moves shown" data-lm-suppress-shortcuts="true">
          <span class="ply"></span>
        </div>
        <p class="trouble" role="alert"></p>
        <button class="reply">Let the computer move</button>
        <div class="controls choices"></div>
        <p class="comments"></p>
        <p class="note" role="status"></p>
        <p class="tags"></p>
      </div>
    </div>`;
  const part = (selector) => el.querySelector(selector);

  // A board outlives its kernel, and only silence tells it so.
  let waiting = null;
  function setSilent(isSilent) {
    clearTimeout(waiting);
    waiting = null;
    part(".silence").hidden = !isSilent;
    part(".game").inert = isSilent;
  }
  function send(action, value) {
    waiting ??= setTimeout(() => setSilent(true), PATIENCE);
    try {
      model.send({ action, value, stamp: model.get("view").stamp });
    } catch {
      setSilent(true);
    }
  }
  // While the computer thinks, Python hears nothing.
  const act = (action, value) => model.get("view").busy || send(action, value);

  const show = attachBoard(part(".board"), (target) => act("pick", target));
  const [slider, opponent] = [part("input"), part("select")];

  // While the slider is held, answers to its earlier positions must not drag it back.
  let held = false;
  slider.onpointerdown = () => (held = true);
  slider.onpointerup = slider.onpointercancel = () => (held = false);
  slider.oninput = () => act("seek", slider.valueAsNumber);
  opponent.onchange = () => act("opponent", opponent.selectedIndex);
  for (const action of ["undo", "hint", "reply"]) part(`.${action}`).onclick = () => act(action);

  function update() {
    const view = model.get("view");
    show(view.svg);
    for (const name of ["headline", "status", "tags", "comments"]) {
      part(`.${name}`).textContent = view[name];
    }
    part(".status").hidden = view.status === view.headline;
    writeNote(part(".note"), view.note);
    writeNote(part(".trouble"), view.trouble);
    part(".choices").replaceChildren(
      ...view.choices.map((textContent, index) => {
        const onclick = () => act("follow", index);
        return Object.assign(document.createElement("button"), { textContent, onclick });
      }),
    );
    opponent.replaceChildren(...view.opponents.map((name) => new Option(name, name)));
    opponent.value = view.opponent;
    opponent.hidden = !view.opponents.length;
    part(".game").ariaBusy = view.busy;
    part(".ply").textContent = `${view.ply} / ${view.plies}`;
    part(".undo").disabled = !view.can_undo;
    part(".hint").disabled = !view.can_move && !view.busy; // Disabling it would drop the focus.
    part(".reply").hidden = !view.can_reply;
    slider.max = view.plies;
    if (!held) slider.value = view.ply;
  }

  const ping = () => send("ping");
  const listeners = {
    "change:view": () => (setSilent(false), update()),
    "msg:custom": () => setSilent(false),
    comm_live_update: ping, // The kernel has gone, or has come back.
  };
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  // A kernel that crashes tells no widget, but JupyterLab's connection to it knows.
  const signal = model.widget_manager?.kernel?.statusChanged;
  const onStatus = (_kernel, status) => ["autorestarting", "dead"].includes(status) && ping();
  signal?.connect(onStatus);
  update();
  ping();
  return () => {
    signal?.disconnect(onStatus);
    clearTimeout(waiting);
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
  };
}

export default { render };
