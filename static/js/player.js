// Steps through a contest that this page controls: a replay or a practice. Each frame says what
// step comes next, and after how long.

const form = document.getElementById("player");
const play = document.getElementById("play");
const ADDRESS_PAUSE = 500; // Safari throws at the hundredth change of address in 30 seconds.
let playing = false;
let timer, addressTimer;
let wanted = null;
let busy = false;

const frame = () => document.getElementById("frame");
const drawn = () => Number(document.getElementById("seen").value);
export const atEnd = () => "ended" in frame().dataset;

export function withMoment(address, moment = { at: drawn() }) {
  const url = new URL(address);
  url.searchParams.delete("step");
  for (const [name, value] of Object.entries(moment)) url.searchParams.set(name, value);
  return url;
}

// One request at a time, and of those that pile up behind it only the last. A step is counted from
// the frame that is showing when its turn comes.
async function show(moment) {
  wanted = moment;
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  while (wanted) {
    const url = withMoment(location.href, { at: drawn(), ...wanted });
    wanted = null;
    await htmx.ajax("GET", url.pathname + url.search, { source: play, target: "#frame", swap: "morph" }).catch(() => (playing = false));
  }
  busy = false;
  form.elements.at.value = drawn();
  scheduleStep();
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
  noteMomentInAddress();
  if (!playing) return;
  const pace = form.querySelector("[aria-pressed=true]").value;
  const [step, pause] = frame().dataset[pace].split(" ");
  timer = setTimeout(() => show({ step }), wait ?? pause);
}

export function startPlayer({ atOnce = false } = {}) {
  playing = atOnce;
  play.addEventListener("click", () => {
    playing = !playing;
    if (atEnd()) show({ at: 0 });
    else scheduleStep(0);
  });
  form.elements.at.addEventListener("input", ({ target }) => show({ at: target.value }));
  for (const button of form.elements.step) {
    button.addEventListener("click", (event) => {
      event.preventDefault();
      show({ step: button.value });
    });
  }
  form.querySelector(".paces").addEventListener("click", ({ target, currentTarget }) => {
    if (!target.value) return;
    for (const button of currentTarget.children) button.setAttribute("aria-pressed", button === target);
    scheduleStep();
  });
  document.addEventListener("htmx:responseError", () => (playing = false));
  scheduleStep();
}
