// The buttons that draw cards: their keys, and whose card is next.

const controls = document.querySelector(".controls");
const isShown = (element) => element.getClientRects().length > 0;

function showWhoIsNext() {
  for (const line of document.querySelectorAll(".controls .next, .my-turn .next")) line.textContent = document.getElementById("frame").dataset.next;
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
    (each) => each.getAttribute("aria-keyshortcuts").split(" ").includes(key) && isShown(each),
  );
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});
