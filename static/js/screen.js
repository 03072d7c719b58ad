// The big screen keeps its buttons out of sight, and the display awake.

const screen = document.querySelector(".screen");
let dozing;

document.addEventListener("pointermove", () => {
  screen.classList.add("awake");
  clearTimeout(dozing);
  dozing = setTimeout(() => screen.classList.remove("awake"), 3000);
});
document.getElementById("fill").addEventListener("click", ({ target }) => {
  document.documentElement.requestFullscreen?.();
  target.blur();
});

const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => null);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
