// Notes that this visitor has had a contest's finish on their screen, so that no page veils it.
// The note is a cookie, since a whole crowd sees the finish at once. The server tidies it later.

const { content: cookie, dataset } = document.querySelector("meta[name=seen]");

function finishOnShow() {
  const contest = document.querySelector("#frame[data-stage=finished]")?.closest("[data-stream]");
  return contest?.dataset.stream.match(/\d+/)[0];
}

// A finished contest's own page is sent only to someone who has seen the result.
let noted = document.querySelector(".screen") ? null : finishOnShow();

function noteFinish() {
  const contest = finishOnShow();
  if (!contest || contest === noted || document.hidden) return;
  noted = contest;
  const before = document.cookie.match(`(?:^|; )${cookie}=([^;]*)`)?.[1] ?? "";
  document.cookie = `${cookie}=${before}.${contest}; path=/; max-age=${dataset.lasts}; samesite=lax`;
  // Any page of the league moves the note to the account. If this fails, the next one does.
  if (dataset.account) fetch(dataset.account, { method: "HEAD", keepalive: true }).catch(() => {});
}

// In the capture phase, so that the requests which a finish sets off already carry the note.
document.addEventListener("htmx:afterSettle", noteFinish, true);
document.addEventListener("visibilitychange", noteFinish);
noteFinish();
