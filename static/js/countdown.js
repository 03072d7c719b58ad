// Counts down to each `data-until` by the server's clock, since a device's own can be far out.

const HALF_A_SECOND = 500; // The server gives its time in whole seconds.
const JUMP = 3000;
const [visit] = performance.getEntriesByType("navigation");
const timers = () => document.querySelectorAll("[data-until]");
const two = (number) => String(number).padStart(2, "0");

// How far the server is ahead. A page that Back took from the cache has an old time in it.
let ahead = null;
let inDoubt = !visit || visit.type === "back_forward";
if (!inDoubt) {
  const answeredAt = Date.now() - (performance.now() - visit.responseStart);
  ahead = document.querySelector("meta[name=server-time]").content * 1000 + HALF_A_SECOND - answeredAt;
}

async function askTheServer() {
  inDoubt = false;
  const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  const now = Date.parse(answer?.headers.get("Date"));
  ahead = now ? now + HALF_A_SECOND - Date.now() : (ahead ?? 0);
  if (!now) setTimeout(() => (inDoubt = true), 5000); // A phone wakes before its network does.
  countDown();
}

function remaining(seconds) {
  if (seconds <= 0) return "";
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return `${days}d ${hours}h ${minutes}m`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

let lastTick = Date.now();

function countDown() {
  if (document.hidden) return;
  // After sleep, or a change to the device's clock, the difference may no longer hold.
  if (Math.abs(Date.now() - lastTick) > JUMP) inDoubt = true;
  lastTick = Date.now();
  if (inDoubt && timers().length) askTheServer();
  if (ahead === null) return;
  for (const timer of timers()) {
    const text = remaining(Math.ceil(timer.dataset.until - (Date.now() + ahead) / 1000));
    if (timer.textContent !== text) timer.textContent = text;
  }
}

countDown();
setInterval(countDown, 500);
for (const name of ["htmx:afterSettle", "visibilitychange"]) document.addEventListener(name, countDown);
addEventListener("pageshow", countDown);
