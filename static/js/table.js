// For every page that shows a contest: cells that open their cards, links that suit its stage, and a countdown.

const dialog = document.getElementById("behind");

document.addEventListener("click", async (event) => {
  const cell = event.target.closest(".sheet td a");
  // Before iOS 15.4 there are no dialogs, and the link leads to a page that shows the same.
  if (!cell || !dialog?.showModal || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await htmx.ajax("GET", cell.href, { target: "#behind-turn", source: dialog });
  dialog.showModal();
});
dialog?.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom)) dialog.close();
});

function showLinksForStage() {
  const frame = document.getElementById("frame");
  if (frame) frame.closest(".contest").dataset.stage = frame.dataset.stage;
}
showLinksForStage();
document.addEventListener("htmx:afterSettle", showLinksForStage);

// Count down by the server's time, since a television's own clock can be minutes out.
const skew = document.querySelector("meta[name=server-time]").content - Date.now() / 1000;
const two = (number) => String(number).padStart(2, "0");

function remaining(seconds) {
  if (seconds <= 0) return "";
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return `${days}d ${hours}h ${minutes}m`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function countDown() {
  for (const timer of document.querySelectorAll("[data-until]")) {
    timer.textContent = remaining(Math.ceil(timer.dataset.until - skew - Date.now() / 1000));
  }
}
countDown();
setInterval(countDown, 500);
document.addEventListener("htmx:afterSettle", countDown);
