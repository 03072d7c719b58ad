// Saves each cell of the ratings grid as it is left. An input's default value is the one last seen.

import { moveWithKeys } from "./cells.js";
import { show, showWorth } from "./worth.js";

const grid = document.getElementById("ratings");
const UNSAVED = { refusal: "Not saved: the site refused it or could not be reached. Enter tries again." };
let queue = Promise.resolve();

async function save(input) {
  const typed = input.value;
  if (typed === input.defaultValue) return;
  const reply = await fetch(`${input.closest("tr").querySelector("a").href}rating/`, {
    method: "POST",
    headers: { "X-CSRFToken": grid.dataset.csrf },
    body: new URLSearchParams({ food: input.name, seen: input.defaultValue, typed }),
  }).catch(() => null);
  // A reply that is cut short must not stop the saves queued behind it.
  const answer = reply?.ok ? await reply.json().catch(() => UNSAVED) : UNSAVED;
  input.defaultValue = answer.rating ?? answer.theirs ?? input.defaultValue;
  if (input.value !== typed) return;
  show(input, answer);
  if (answer.refusal) return;
  input.value = answer.rating;
  input.closest("td").className = `saved heat-${answer.shade}`;
}

const saveInTurn = (input) => (queue = queue.then(() => save(input)));

// Merely passing through a refused cell must not overwrite the other admin's value.
grid.addEventListener("change", ({ target }) => saveInTurn(target));
grid.addEventListener("keydown", ({ key, target }) => {
  if (!target.matches("td input")) return;
  if (key === "Enter" && target.ariaInvalid === "true") saveInTurn(target);
  if (key === "Escape") {
    target.value = target.defaultValue;
    showWorth(target);
  }
});
moveWithKeys(grid);

const hasUnsaved = () => [...grid.querySelectorAll("td input")].some((each) => each.value !== each.defaultValue);
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
grid.addEventListener("htmx:beforeSwap", (event) => {
  if (grid.querySelector("[aria-invalid=true]") && !confirm("Some ratings are not saved. Leave them?")) {
    event.preventDefault();
  }
});
