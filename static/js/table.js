// For every page that shows a contest: cells that open their cards, and links that suit its stage.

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
