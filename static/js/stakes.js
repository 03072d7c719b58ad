// Fetches what a contest means for its season again when its stage changes.

// Spectators all see the last card at one instant, so each waits a while of their own to ask.
const CROWD_WAIT = 15_000;

function refresh() {
  const panel = document.getElementById("stakes");
  htmx.ajax("GET", panel.dataset.address, { source: panel, target: panel, swap: "innerHTML" });
}

document.body.addEventListener("stage", () => {
  const { stage } = document.getElementById("frame").dataset;
  if ("member" in document.getElementById("stakes").dataset) refresh();
  else if (stage === "finished") setTimeout(refresh, Math.random() * CROWD_WAIT);
});
