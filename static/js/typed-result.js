// A typed result or a correction changes a contest's links, points and picks, so the page loads again.

// Everyone watching hears at one instant, so each waits a while of their own.
const CROWD_WAIT = 3000;

const paper = () => document.getElementById("frame")?.dataset.paper;
let shown = paper();

document.addEventListener("htmx:afterSettle", () => {
  if (paper() === shown) return;
  shown = paper();
  setTimeout(() => location.reload(), Math.random() * CROWD_WAIT);
});
