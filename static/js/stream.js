// Listens to the stream of the contest on this page, through lost connections and hidden tabs.

import { checkAccess, madeFor } from "./access.js";

const SILENCE = 40_000; // Twice the longest that the server keeps quiet.
let contest, source, timer, warning, onFrame;
let refusals = 0;
// A page that Back took from the cache may be of any age.
let heardAt = performance.getEntriesByType("navigation")[0]?.type === "back_forward" ? 0 : Date.now();

const isOver = (stage) => ["finished", "void"].includes(stage);
const shownStage = () => document.getElementById("frame")?.dataset.stage;

// Once a contest is over, the page cannot fall behind.
function warnIfBehind(isLost) {
  const banner = document.getElementById("offline");
  if (banner) banner.hidden = !isLost || !contest || isOver(shownStage());
}

function disconnect() {
  source?.close();
  source = null;
  clearTimeout(timer);
}

function markAlive() {
  clearTimeout(timer);
  clearTimeout(warning);
  warning = null;
  refusals = 0;
  heardAt = Date.now();
  warnIfBehind(false);
  timer = setTimeout(lost, SILENCE);
}

function lost() {
  disconnect();
  // The banner waits, since most lost connections come back at once.
  warning ??= setTimeout(() => warnIfBehind(true), 700);
  // Wait longer after each refusal, so that retries do not add to a full site's load.
  timer = setTimeout(connect, (500 + Math.random() * 1500) * 1.5 ** Math.min(refusals, 6));
}

// As on a phone that was in a pocket. The server then offers the replay in place of the result.
function finishedWhileAway(stage) {
  const wasWaiting = ["scheduled", "locked", "running"].includes(shownStage());
  return stage === "finished" && wasWaiting && Date.now() - heardAt > SILENCE && !document.querySelector(".screen");
}

function receive({ data }) {
  if (!contest.isConnected) return connect();
  const stage = data.match(/data-stage="(\w+)"/)[1];
  if (finishedWhileAway(stage)) return location.reload();
  markAlive();
  onFrame({ html: data, stage, contest });
  if (!isOver(stage)) return;
  // The server ends the stream here. A void or a change of access may still follow, so look again.
  disconnect();
  timer = setTimeout(connect, 10_000 + Math.random() * 20_000);
}

// A browser allows only six connections to a site, so only a visible tab holds one.
function connect() {
  disconnect();
  contest = document.querySelector("[data-stream]");
  if (!contest) warnIfBehind(false);
  if (!contest || document.hidden) return;
  source = new EventSource(contest.dataset.stream + (madeFor ? `?${new URLSearchParams({ access: madeFor })}` : ""));
  timer = setTimeout(lost, SILENCE);
  source.addEventListener("frame", receive);
  source.addEventListener("beat", markAlive);
  source.addEventListener("gone", checkAccess);
  source.addEventListener("error", () => {
    // The browser gives up by itself only when it was answered with a refusal.
    if (source.readyState === EventSource.CLOSED) {
      refusals++;
      checkAccess();
    }
    lost();
  });
}

export function followStream(listener) {
  onFrame = listener;
  // The big screen moves from one contest to the next without loading a page.
  document.addEventListener("htmx:afterSettle", () => contest !== document.querySelector("[data-stream]") && connect());
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}
