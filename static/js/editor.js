// Asks before leaving a data-editor form with unsaved typing. The attribute is "unsaved" when the
// server has refused a save. A data-deletes form has its own confirmation, so it is not asked about.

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
