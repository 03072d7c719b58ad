// Shows a rating's expected total as it is typed. The server parses it, so there is one parser.

// The latest request for each input. Anything shown since makes its answer stale.
const asking = new WeakMap();

export function show(input, { text, refusal }) {
  const hint = input.nextElementSibling;
  asking.delete(input);
  hint.textContent = refusal ?? text;
  hint.classList.toggle("error", Boolean(refusal));
  if (refusal) hint.setAttribute("role", "alert");
  else hint.removeAttribute("role");
  input.setAttribute("aria-invalid", Boolean(refusal));
}

export async function showWorth(input) {
  const query = new URLSearchParams({ food: input.name, typed: input.value });
  asking.set(input, query);
  const reply = await fetch(`${input.closest("[data-worth]").dataset.worth}?${query}`).catch(() => null);
  const worth = reply?.ok && (await reply.json().catch(() => null));
  // "C-" is on its way to being a rating, so a refusal waits until the typing is done.
  if (worth && asking.get(input) === query) show(input, { text: worth.text ?? "…" });
}

document.addEventListener("input", ({ target }) => target.matches("[data-worth] input") && showWorth(target));
