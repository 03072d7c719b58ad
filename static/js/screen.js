// The big screen: hides its buttons while the pointer is still, and fits headlines and captions.

import "./keep-awake.js";

const screen = document.querySelector(".screen");
const fill = document.getElementById("fill");
const SMALLEST_HEADLINE = 0.2;
let hideTimer, newestLine;

document.addEventListener("pointermove", () => {
  screen.classList.add("awake");
  clearTimeout(hideTimer);
  hideTimer = setTimeout(() => screen.classList.remove("awake"), 3000);
});

const root = document.documentElement;
const fillScreen = root.requestFullscreen ?? root.webkitRequestFullscreen;
fill.hidden = !fillScreen;
fill.addEventListener("click", () => {
  fillScreen.call(root);
  fill.blur();
});

// Any number of eaters can share a title. The style sheet gives each headline a greatest height.
function fitHeadlines() {
  for (const headline of screen.querySelectorAll(".announcement h2, .hero h2, .two-lines .commentary ol")) {
    const room = parseFloat(getComputedStyle(headline).getPropertyValue("max-height"));
    for (let scale = 1; scale > SMALLEST_HEADLINE; scale -= 0.05) {
      headline.style.setProperty("--scale", scale);
      if (Number.isNaN(room) || headline.offsetHeight < room - 1) break;
    }
  }
}

// One card can bring two lines, such as an event and the lead that it cost.
function countNewLines() {
  const lines = [...screen.querySelectorAll(".commentary li")].map((line) => line.id);
  if (lines[0] !== newestLine) screen.classList.toggle("two-lines", lines.indexOf(newestLine) > 1);
  newestLine = lines[0];
}

countNewLines();
document.addEventListener("htmx:afterSettle", () => (countNewLines(), fitHeadlines()));
addEventListener("resize", fitHeadlines);
document.fonts.ready.then(fitHeadlines);
