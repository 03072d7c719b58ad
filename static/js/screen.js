// The big screen: hides its buttons while the pointer is still, and shrinks headlines to fit.

import "./keep-awake.js";

const screen = document.querySelector(".screen");
const fill = document.getElementById("fill");
const SMALLEST_HEADLINE = 0.2;
let hideTimer;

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
  for (const headline of screen.querySelectorAll(".announcement h2, .hero h2")) {
    const room = parseFloat(getComputedStyle(headline).getPropertyValue("max-height"));
    for (let scale = 1; scale > SMALLEST_HEADLINE; scale -= 0.05) {
      headline.style.setProperty("--scale", scale);
      if (Number.isNaN(room) || headline.offsetHeight < room - 1) break;
    }
  }
}

document.addEventListener("htmx:afterSettle", fitHeadlines);
addEventListener("resize", fitHeadlines);
document.fonts.ready.then(fitHeadlines);
