// Saves each cell of the ratings grid as it is left. An input's default value is the one last seen.

import { moveWithKeys } from "./cells.js";
import { askBeforeLeaving } from "./leaving.js";
import { show, showWorth } from "./worth.js";

const grid = document.getElementById("ratings");
const UNANSWERED = { refusal: "Not saved: the site refused it or could not be reached. Enter tries again." };

// Inputs typed in since they were last sent.
const edited = new WeakSet();
// For each input that was sent and is not known to be saved: its latest attempt, and the values
// that got no answer. The server may have stored any of those.
const unsettled = new WeakMap();
let queue = Promise.resolve();

async function send(input, typed, unanswered) {
  const body = new URLSearchParams({ food: input.name, seen: input.defaultValue, typed });
  unanswered.forEach((value) => body.append("unanswered", value));
  const reply = await fetch(`${input.closest("tr").querySelector("a").href}rating/`, {
    method: "POST",
    headers: { "X-CSRFToken": grid.dataset.csrf },
    body,
  }).catch(() => null);
  // A reply that is cut short must not stop the saves queued behind it.
  return reply?.ok ? reply.json().catch(() => UNANSWERED) : UNANSWERED;
}

async function save(input, attempt) {
  const answer = await send(input, attempt.typed, attempt.unanswered);
  if (answer === UNANSWERED) attempt.unanswered.add(attempt.typed);
  input.defaultValue = answer.rating ?? input.defaultValue;
  if (unsettled.get(input) !== attempt || edited.has(input)) return;
  // The other admin's value counts as seen only once it is shown.
  input.defaultValue = answer.theirs ?? input.defaultValue;
  show(input, answer);
  const cell = input.closest("td");
  if (answer.refusal) {
    cell.classList.add("refused");
    return cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  unsettled.delete(input);
  input.value = answer.rating;
  cell.className = `saved heat-${answer.shade}`;
}

function saveInTurn(input) {
  const attempt = { typed: input.value, unanswered: unsettled.get(input)?.unanswered ?? new Set() };
  edited.delete(input);
  unsettled.set(input, attempt);
  input.closest("td").classList.remove("saved", "refused");
  show(input, { text: "Saving…" });
  queue = queue.then(() => save(input, attempt));
}

function undo(input) {
  input.value = input.defaultValue;
  if (unsettled.has(input)) return saveInTurn(input);
  edited.delete(input);
  showWorth(input);
}

// The browser's change event will not do: it is not sent when the same value is typed again.
// Merely passing through a refused cell must not overwrite the other admin's value.
grid.addEventListener("input", ({ target }) => edited.add(target));
grid.addEventListener("focusout", ({ target }) => edited.has(target) && saveInTurn(target));
grid.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches(".refused input")) saveInTurn(target);
  if (key === "Escape" && target.matches("td input")) undo(target);
});
moveWithKeys(grid);

const hasUnsaved = () => [...grid.querySelectorAll("td input")].some((each) => edited.has(each) || unsettled.has(each));
askBeforeLeaving(hasUnsaved);

// A search replaces the cells, so it waits for their saves and shows the ratings that result.
// A league with no eaters has no search.
document.getElementById("filters")?.addEventListener("htmx:confirm", (event) => {
  event.preventDefault();
  queue.then(() => event.detail.issueRequest(true));
});
grid.addEventListener("htmx:beforeSwap", (event) => {
  if (hasUnsaved() && !confirm("Some ratings are not saved. Leave them?")) event.preventDefault();
});
