// Guards the typing in a form marked data-editor. Its value is "unsaved" when the server has sent
// typing back. A form marked data-deletes has asked its own question, so it leaves freely.

import { askBeforeLeaving } from "./leaving.js";

const form = document.querySelector("[data-editor]");
let unsaved = form.dataset.editor === "unsaved";
let sent = false;

const allowLeaving = askBeforeLeaving(() => unsaved);

form.addEventListener("input", () => {
  unsaved = true;
  sent = false;
});

addEventListener("submit", ({ target, defaultPrevented }) => {
  if (defaultPrevented || !target.matches("[data-editor], [data-deletes]")) return;
  sent = target === form;
  allowLeaving();
});

// Sending can still be stopped, so the typing counts as handed over only once the page has gone.
addEventListener("pagehide", () => {
  if (sent) unsaved = false;
});
