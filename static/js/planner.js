// Counts down each eater's starts, and follows the saving that each choice sets off. The Save button
// shows only while something is unsaved: a suggestion, or a choice that was refused or lost.

import { askBeforeLeaving } from "./leaving.js";

const [planner, saving, save, outdated] = ["planner", "saving", "save", "outdated"].map((id) => document.getElementById(id));
let hasUnsaved = () => false;

function count() {
  for (const head of planner.querySelectorAll("[data-left]")) {
    const left = Number(head.dataset.left);
    const spare = left - planner.querySelectorAll(`:checked[value="${head.dataset.eater}"]`).length;
    const starts = `${left} start${left === 1 ? "" : "s"}`;
    head.textContent = spare < 0 ? `${-spare} too many` : spare < left ? `${spare} of ${starts} free` : `${starts} left`;
    head.classList.toggle("over", spare < 0);
  }
}

// A row is left alone while its choice is the one that this field holds.
const savedField = (choice) => planner.elements[choice.name.replace("contest-", "saved-")];

function markSaved() {
  history.replaceState(null, ""); // Back must not bring a suggestion round again.
  for (const choice of planner.querySelectorAll("input:checked")) {
    Object.assign(savedField(choice), { value: choice.value, disabled: false });
    document.getElementById(`lapsed-${choice.name}`)?.remove();
  }
}

function loadAfresh({ inPlace = false } = {}) {
  if (inPlace) history.replaceState({ focusedRow: document.activeElement.name }, "");
  for (const control of planner?.elements ?? []) control.disabled = true; // The next page would miss a tap.
  if (inPlace) location.reload();
  else location.replace(location.pathname);
}

function followSaving() {
  let [sending, waiting, lost] = [false, false, false];
  const showButton = () => (save.hidden = !saving.querySelector(".unsaved"));
  hasUnsaved = () => sending || !save.hidden;
  const allowLeaving = askBeforeLeaving(hasUnsaved);

  planner.addEventListener("change", count);
  // Before htmx reads the form. A row that is changed and changed back must still be sent.
  planner.addEventListener("change", ({ target }) => (waiting = savedField(target).disabled = true), true);
  planner.addEventListener("submit", allowLeaving);
  planner.addEventListener("htmx:beforeRequest", () => {
    [sending, waiting] = [true, false];
    saving.textContent = "Saving…";
  });
  planner.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    [sending, lost] = [false, !xhr.status];
    if (xhr.status !== 200) saving.innerHTML = '<b class="unsaved">Not saved yet.</b>';
    showButton();
    if (waiting || !save.hidden) return;
    markSaved();
    if (saving.querySelector("[data-stale]")) loadAfresh();
    else if (!outdated.hidden) loadAfresh({ inPlace: true });
  });
  // With no link, sending the form itself would give the browser's error page.
  const retry = (event) => lost && (event.preventDefault(), htmx.trigger(planner, "retry"));
  addEventListener("online", retry);
  save.addEventListener("click", retry);
  // Back shows the page as it was left, and entries may have been saved since.
  addEventListener("pageshow", ({ persisted }) => {
    const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (cameBack && save.hidden) loadAfresh();
  });
  showButton();
  if (save.hidden) saving.textContent = "Choices are saved at once.";
}

if (planner) {
  count();
  // A page that loads itself again leaves the keyboard where it was.
  planner.querySelector(`[name="${history.state?.focusedRow}"]:checked`)?.focus({ preventScroll: true });
}
if (saving) followSaving();
outdated.addEventListener("outdated", () => (hasUnsaved() ? (outdated.hidden = false) : loadAfresh({ inPlace: true })));
