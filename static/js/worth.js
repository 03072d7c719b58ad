// Shows what a rating is worth as it is typed. The server reads it, so there is one reader.

export function show(input, { text, refusal }) {
  const hint = input.nextElementSibling;
  hint.textContent = refusal ?? text;
  hint.classList.toggle("error", Boolean(refusal));
  hint.role = refusal ? "alert" : null;
  input.ariaInvalid = String(Boolean(refusal));
}

export async function showWorth(input) {
  const typed = input.value;
  const query = new URLSearchParams({ food: input.name, typed });
  const reply = await fetch(`${input.closest("[data-worth]").dataset.worth}?${query}`).catch(() => null);
  const worth = reply?.ok && (await reply.json());
  // "C-" is on its way to being a rating, so a refusal waits until the typing is done.
  if (worth && input.value === typed && input.matches(":focus")) show(input, { text: worth.text ?? "…" });
}

document.addEventListener("input", ({ target }) => target.matches("[data-worth] input") && showWorth(target));
