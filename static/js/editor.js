// Asks before leaving a data-editor form with unsaved typing. The attribute is "unsaved" when the
// server has refused a save. A data-deletes form has its own confirmation, so it is not asked about.

import { askBeforeLeaving } from "./leaving.js";

const form = document.querySelector("[data-editor]");
const LEFT_UNSAVED = `left unsaved at ${location.pathname}`;
const say = (text) => htmx.trigger(document.body, "note", { text });
let unsaved = form.dataset.editor === "unsaved";
let sent = false;

const allowLeaving = askBeforeLeaving(() => unsaved && !form.hidden);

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
  sessionStorage.setItem(LEFT_UNSAVED, unsaved || "");
});

// Back puts abandoned typing in its fields again, where it would look saved.
addEventListener("pageshow", ({ persisted }) => {
  const isRefilled = performance.getEntriesByType("navigation")[0]?.type === "back_forward" && form.autocomplete !== "off";
  if (!persisted && isRefilled && sessionStorage.getItem(LEFT_UNSAVED)) unsaved = true;
  if (unsaved && (persisted || isRefilled)) say("Your changes on this page are not saved yet.");
});

// An update can take the form away, once it is too late to save it.
document.addEventListener("htmx:afterSettle", () => {
  if (!unsaved || form.isConnected) return;
  unsaved = false;
  if (!form.hidden) say(form.dataset.tooLate);
});
