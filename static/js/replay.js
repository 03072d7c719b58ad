// Plays a finished contest again. Each frame says what step comes next, and after how long.

import { followStream } from "./stream.js";

const form = document.getElementById("replay");
const play = document.getElementById("play");
const scrubber = form.elements.at;
const after = document.getElementById("after-replay");
const ADDRESS_PAUSE = 500; // Safari throws at the hundredth change of address in 30 seconds.
let playing = Boolean(form.elements.next) && scrubber.value === "0"; // They chose Watch the replay.
let timer, addressTimer;
let wanted = null;
let busy = false;

const drawn = () => Number(document.getElementById("seen").value);
const atEnd = () => drawn() === Number(scrubber.max);

// One request at a time, and of those that pile up behind it only the last.
async function show(query) {
  wanted = query;
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  while (wanted) {
    const url = `${location.pathname}?${new URLSearchParams(wanted)}`;
    wanted = null;
    await htmx.ajax("GET", url, { source: play, target: "#frame", swap: "morph" }).catch(() => (playing = false));
  }
  busy = false;
  scrubber.value = drawn();
  scheduleStep();
}

function withMoment(address) {
  const url = new URL(address);
  url.searchParams.delete("step");
  url.searchParams.set("at", drawn());
  return url;
}

function shareMoment() {
  const share = document.getElementById("share-url");
  share.value = withMoment(share.value);
}

function noteMomentInAddress() {
  addressTimer ??= setTimeout(() => {
    addressTimer = null;
    history.replaceState(null, "", withMoment(location.href));
  }, ADDRESS_PAUSE);
}

function scheduleStep(wait) {
  clearTimeout(timer);
  playing &&= !atEnd();
  play.textContent = playing ? "Pause" : atEnd() ? "Watch again" : "Play";
  if (after) after.hidden = !atEnd();
  noteMomentInAddress();
  if (!playing) return;
  const pace = form.querySelector("[aria-pressed=true]").value;
  const [step, pause] = document.getElementById("frame").dataset[pace].split(" ");
  timer = setTimeout(() => show({ at: drawn(), step }), wait ?? pause);
}

play.addEventListener("click", () => {
  playing = !playing;
  if (atEnd()) show({ at: 0 });
  else scheduleStep(0);
});
scrubber.addEventListener("input", () => show({ at: scrubber.value }));
for (const button of form.elements.step) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    show({ at: drawn(), step: button.value });
  });
}
form.querySelector(".paces").addEventListener("click", ({ target, currentTarget }) => {
  if (!target.value) return;
  for (const button of currentTarget.children) button.setAttribute("aria-pressed", button === target);
  scheduleStep();
});
document.addEventListener("htmx:afterSettle", shareMoment);
document.addEventListener("htmx:responseError", () => (playing = false));
followStream(({ stage }) => stage === "void" && location.reload());
shareMoment();
scheduleStep();
