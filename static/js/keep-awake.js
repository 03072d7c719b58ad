// Keeps the display from sleeping while this page is on show.

let video;

// A plain-http address gets no wake lock, but browsers also stay awake for live video that is in view.
function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const context = canvas.getContext("2d");
  const blank = Object.assign(document.createElement("video"), { className: "keep-awake", muted: true });
  blank.setAttribute("playsinline", "");
  blank.setAttribute("aria-hidden", "true");
  blank.srcObject = canvas.captureStream();
  setInterval(() => context.fillRect(0, 0, 16, 16), 1000); // Each drawing sends one picture.
  document.body.append(blank);
  return blank;
}

async function keepAwake() {
  if (document.hidden) return;
  if ("wakeLock" in navigator && (await navigator.wakeLock.request("screen").catch(() => null))) return;
  video ??= blankVideo();
  await video.play().catch(() => null);
}

document.addEventListener("visibilitychange", keepAwake);
// A browser that is saving power plays nothing until the user clicks.
document.addEventListener("click", () => video?.paused && keepAwake());
keepAwake();
