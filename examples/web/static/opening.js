// The dialog in which a player pastes or uploads a game.

import { $, element, notify } from "./page.js";

const dialog = $("opening");

// Calls opened(view) or cancelled(). `act` runs a request.
export function askForGame(act, opened, cancelled) {
  function read() {
    const file = $("file").files[0] ?? new Blob([$("text").value]);
    const limit = Number($("file").dataset.limit);
    if (!file.size) return notify("Paste a game, or choose a file that has one.");
    if (file.size > limit) return notify(`That is too large: the limit is ${limit / 1000} kB.`);
    // Unless the file names a side, nobody can tell which is the computer's.
    const fields = { file, name: $("kind").value, number: $("number").value, side: "both" };
    act(async (ask) => {
      const answer = await ask("open", fields);
      if (answer.choices) return offer(answer.choices);
      dialog.close("opened");
      $("text").value = $("kind").value = "";
      opened(answer);
    });
  }

  $("read").onclick = read;
  $("file").onchange = () => {
    offer([]);
    if ($("file").files.length) read();
  };
  $("text").oninput = forgetFile;
  $("cancel").onclick = () => dialog.close();
  dialog.onclose = () => {
    document.body.append($("signs"));
    if (!dialog.returnValue) cancelled();
  };

  forgetFile();
  notify();
  dialog.returnValue = "";
  dialog.append($("signs")); // Nothing outside an open dialog can be pressed.
  dialog.showModal();
}

function forgetFile() {
  $("file").value = "";
  offer([]);
}

function offer(labels) {
  const options = labels.map((text, index) => element("option", { text, value: index + 1 }));
  $("number").replaceChildren(...options);
  $("several").hidden = !labels.length;
  if (labels.length) $("number").focus();
}
