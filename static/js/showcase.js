// Moves the front page's contest on, a turn at a time, while somebody can see it.

const TURN = 2600;
const TURNS_AT_THE_FINISH = 3;
const button = document.getElementById("pause-showcase");
let isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
let waited = 0;

function label() {
  button.textContent = isPaused ? "Play" : "Pause";
  button.hidden = false;
}

async function nextTurn() {
  const showcase = document.getElementById("showcase");
  const { top, bottom } = showcase.getBoundingClientRect();
  const isSeen = !document.hidden && bottom > 0 && top < innerHeight;
  if (isSeen && !isPaused && !("ended" in showcase.dataset && ++waited % TURNS_AT_THE_FINISH)) {
    // A lost turn is not worth a message, so this does not go through htmx's requests.
    const html = await fetch(showcase.dataset.address).then((answer) => answer.ok && answer.text()).catch(() => "");
    if (html) htmx.swap(showcase, html, { swapStyle: "morph" }, { contextElement: showcase });
  }
  setTimeout(nextTurn, TURN);
}

button.addEventListener("click", () => {
  isPaused = !isPaused;
  label();
});
label();
setTimeout(nextTurn, TURN / 2);
