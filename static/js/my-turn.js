// A manager's one button, and the reports that have autoplay wait for them while they are here.

const panel = document.querySelector(".my-turn");
const button = panel.querySelector("button");
const status = panel.querySelector("[role=status]");
const presence = document.getElementById("presence");
const YOUR_TURN = "Your turn! ";
const REPORT_EVERY = 10_000;
let isReported = false;

const frame = () => document.getElementById("frame").dataset;

function report(isHere) {
  isReported = isHere;
  const body = new URLSearchParams(new FormData(presence));
  if (!isHere) body.delete("is_here");
  // The next report makes up for one that is lost.
  fetch(presence.action, { method: "POST", body, keepalive: true }).catch(() => {});
}

function isWatchingPlay() {
  const { source, stage, pace } = frame();
  return !document.hidden && source === "cards" && (stage === "running" || Boolean(pace));
}

function update() {
  const { source, stable, stage, pace } = frame();
  const isMine = stage === "running" && source === "cards" && stable === panel.dataset.stable;
  button.disabled = !isMine;
  const text = isMine ? YOUR_TURN + (pace ? "Autoplay waits a few seconds." : "") : "";
  if (status.textContent !== text) status.textContent = text;
  document.title = (isMine ? YOUR_TURN : "") + document.title.replace(YOUR_TURN, "");
  if (isWatchingPlay() !== isReported) report(!isReported);
}

update();
setInterval(() => isWatchingPlay() && report(true), REPORT_EVERY);
for (const name of ["htmx:afterSettle", "visibilitychange"]) document.addEventListener(name, update);
addEventListener("pagehide", () => isReported && report(false));
addEventListener("pageshow", update);
