// Small comforts for every page. Each page works without them.

import { checkAccess } from "./access.js";

const TYPED_IN = "textarea, input:not([type=hidden]):not([readonly])";
const ticked = new WeakSet();

// An update never takes back what has been typed or ticked, even once the cursor has moved on. On
// a page that keeps itself up to date, it leaves alone what has been chosen or unfolded too.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
  !(name === "value" && element.matches(TYPED_IN) && element.value !== element.defaultValue) &&
  !(name === "checked" && ticked.has(element.closest("[data-most]"))) &&
  !(name === "selected" && element.matches("#season option")) &&
  !(name === "open" && element.matches(".your-move details, #season details, [data-stays-open]"));

let fading;

function note(text) {
  const toast = document.getElementById("toast");
  toast.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), 6000);
}

const MAY_HAVE_LOST_ACCESS = [401, 403, 404];
const REFUSALS = {
  401: "You have been signed out. Reload the page to sign in again.",
  403: "That was refused, and nothing was changed. Reload the page and try again.",
  404: "That has been deleted, or is no longer open to you. Reload the page.",
  408: "That took too long to send. Check your connection and try again.",
  413: "That is more than the site accepts in one go.",
  429: "There have been too many tries from here. Wait a few minutes.",
  503: "The site is unavailable for a moment. Try again shortly.",
};

document.addEventListener("note", ({ target, detail: { text } }) => {
  // A part that keeps asking would be told again each time, so it has a place where this can stay.
  const place = target.id === "season" && document.getElementById("held-back");
  if (!place) note(text);
  else if (place.hidden) [place.hidden, place.firstChild.textContent] = [false, text];
});
document.addEventListener("htmx:sendError", () => note("The site could not be reached. Try again."));
document.addEventListener("htmx:responseError", async ({ detail: { xhr } }) => {
  // Shown here as well as on the fresh page, since an editor with unsaved work may be kept open.
  const reason = MAY_HAVE_LOST_ACCESS.includes(xhr.status) && (await checkAccess());
  note(reason || REFUSALS[xhr.status] || `That did not work (error ${xhr.status}). Try again.`);
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copies]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copies);
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  // The clipboard API is missing on a plain-http address, such as a laptop at a party.
  await (navigator.clipboard?.writeText(source.value ?? source.innerText) ?? document.execCommand("copy"));
  const label = button.textContent;
  button.textContent = "Copied";
  setTimeout(() => label !== "Copied" && (button.textContent = label), 1500);
});

// The first click of a pair is answered before the second lands, so the server cannot tell.
const ONCE = ".controls button, .my-turn button, #room button, [data-asks]";
document.addEventListener("click", (event) => event.detail === 2 && event.target.closest(ONCE) && event.preventDefault(), true);

document.addEventListener("change", (event) => {
  document.getElementById(event.target.dataset.presses)?.click();
});

// Too many ticks stop the form, so that they can be put right where they stand. A single tick just moves.
function countTicks() {
  for (const group of document.querySelectorAll("[data-most]")) {
    const isOver = group.querySelectorAll(":checked").length > group.dataset.most;
    for (const box of group.querySelectorAll("input")) box.setCustomValidity(isOver ? `Tick no more than ${group.dataset.most}.` : "");
  }
}

document.addEventListener("htmx:oobAfterSwap", countTicks);
document.addEventListener("change", ({ target }) => {
  const group = target.closest("[data-most]");
  if (!group) return;
  if (target.checked && group.dataset.most === "1") for (const box of group.querySelectorAll(":checked")) box.checked = box === target;
  ticked.add(group);
  countTicks();
});

// Asked at the click, because before iOS 15.4 a form does not know which button sent it.
document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-asks]")?.dataset.asks;
  if (question && !event.defaultPrevented && !confirm(question)) event.preventDefault();
});

// Whoever comes back, by Back or from another tab, may just have done what the page still asks for.
const announceReturn = () => document.hidden || htmx.trigger(document.body, "return");
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
addEventListener("load", () => cameBack && announceReturn());
document.addEventListener("visibilitychange", announceReturn);

if (document.querySelector("input[data-zone]")) import("./typed-time.js");

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
