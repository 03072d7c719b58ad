// Plays a finished contest again. Each frame says what step comes next, and after how long.

const form = document.getElementById("replay");
const play = document.getElementById("play");
const scrubber = form.elements.at;
const share = document.getElementById("share-url");
let playing = false;
let timer;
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
  carryOn();
}

function withMoment(address) {
  const url = new URL(address);
  url.searchParams.delete("step");
  url.searchParams.set("at", drawn());
  return url;
}

function carryOn(wait) {
  clearTimeout(timer);
  playing &&= !atEnd();
  play.textContent = playing ? "Pause" : atEnd() ? "Watch again" : "Play";
  share.value = withMoment(share.value);
  history.replaceState(null, "", withMoment(location.href));
  if (!playing) return;
  const pace = form.querySelector("[aria-pressed=true]").value;
  const [step, pause] = document.getElementById("frame").dataset[pace].split(" ");
  timer = setTimeout(() => show({ at: drawn(), step }), wait ?? pause);
}

play.addEventListener("click", () => {
  playing = !playing;
  if (atEnd()) show({ at: 0 });
  else carryOn(0);
});
scrubber.addEventListener("input", () => show({ at: scrubber.value }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  show({ at: drawn(), step: event.submitter.value });
});
form.querySelector(".paces").addEventListener("click", ({ target, currentTarget }) => {
  if (!target.value) return;
  for (const button of currentTarget.children) button.ariaPressed = String(button === target);
  carryOn();
});
carryOn();
