// The buttons that draw cards: their keys, and whose card is next.

const controls = document.querySelector(".controls");

const turnNotice = document.querySelector(".your-turn");
const YOUR_TURN = "Your turn! ";
const isShown = (element) => element.getClientRects().length > 0;

function showWhoIsNext() {
  const { next, source, stable, stage } = document.getElementById("frame").dataset;
  controls.querySelector(".next").textContent = next;
  if (!turnNotice) return;
  const mine = stage === "running" && source === "cards" && stable === turnNotice.dataset.stable;
  if (mine !== Boolean(turnNotice.textContent)) turnNotice.textContent = mine ? "Your turn!" : "";
  document.title = (mine ? YOUR_TURN : "") + document.title.replace(YOUR_TURN, "");
  for (const button of controls.querySelectorAll("[data-own]")) button.disabled = !mine;
}

document.addEventListener("htmx:afterSettle", showWhoIsNext);
showWhoIsNext();

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, select, textarea")) return;
  if ([...document.querySelectorAll("dialog, [popover]")].some(isShown)) return;
  const key = event.key === " " ? "Space" : event.key.toUpperCase();
  // Space always draws one card, even with "Next minute" still focused, but other buttons keep it.
  if (key === "Space" && event.target.matches("button, summary") && !event.target.matches(".controls [name=step]")) return;
  const button = [...controls.querySelectorAll("[aria-keyshortcuts]")].find(
    (each) => each.getAttribute("aria-keyshortcuts") === key && isShown(each),
  );
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});
