// Keeps the contest's frame current, from the stream and from this viewer's own clicks.

const offline = document.getElementById("offline");
const SILENCE = 40_000; // More than two heartbeats.
const AFTERMATH = 600_000; // For this long after seeing a finish, look now and then for a void.
let contest, source, timer, warning, endedAt;
let refusals = 0;

const frame = () => document.getElementById("frame");
const isOver = () => !contest || ["finished", "void"].includes(frame().dataset.stage);
const mayYetBeVoided = () => contest && frame().dataset.stage === "finished" && Date.now() - endedAt < AFTERMATH;
const isNewer = (html) => Number(html.match(/data-revision="(\d+)"/)?.[1]) > Number(frame().dataset.revision);

function hangUp() {
  source?.close();
  source = null;
  clearTimeout(timer);
}

function heard() {
  clearTimeout(timer);
  clearTimeout(warning);
  warning = null;
  refusals = 0;
  offline.hidden = true;
  timer = setTimeout(lost, SILENCE);
}

function lost() {
  hangUp();
  // A blip that mends itself at once is not worth a banner.
  warning ??= setTimeout(() => (offline.hidden = isOver()), 700);
  // A full site is not helped by a crowd that knocks every second.
  timer = setTimeout(connect, (500 + Math.random() * 1500) * 1.5 ** Math.min(refusals, 6));
}

// A browser allows only six connections to a site, so only a visible tab holds one.
function connect() {
  hangUp();
  contest = document.querySelector("[data-stream]");
  if (isOver()) offline.hidden = true;
  if (document.hidden || (isOver() && !mayYetBeVoided())) return;
  source = new EventSource(contest.dataset.stream);
  timer = setTimeout(lost, SILENCE);
  source.addEventListener("frame", ({ data }) => {
    if (!contest.isConnected) return connect();
    heard();
    if (isNewer(data)) htmx.swap(frame(), data, { swapStyle: "morph" }, { contextElement: contest });
    if (!isOver()) return;
    hangUp();
    endedAt ??= Date.now();
    timer = setTimeout(connect, 10_000 + Math.random() * 20_000);
  });
  source.addEventListener("beat", heard);
  source.addEventListener("gone", () => location.reload());
  source.addEventListener("error", () => {
    // The browser gives up by itself only when it was answered with a refusal.
    if (source.readyState === EventSource.CLOSED) reloadIfShutOut();
    lost();
  });
}

async function reloadIfShutOut() {
  refusals++;
  const page = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (page?.status === 404) location.reload();
}

// The big screen moves from one contest to the next without loading a page.
document.addEventListener("htmx:afterSettle", () => contest !== document.querySelector("[data-stream]") && connect());
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id === "frame" && !isNewer(detail.serverResponse)) detail.shouldSwap = false;
});
let stage = frame()?.dataset.stage;
document.addEventListener("htmx:afterSettle", () => {
  if (stage !== (stage = frame()?.dataset.stage)) htmx.trigger(document.body, "stage");
});
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("pagehide", hangUp);
addEventListener("pageshow", (event) => event.persisted && connect());
connect();
