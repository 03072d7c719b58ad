// The Print button, and paper shrunk to fit a small screen.

const paper = document.querySelector(".paper");

if (paper) {
  const button = document.getElementById("print");
  button.hidden = false;
  button.addEventListener("click", () => print());

  const desk = paper.parentElement;
  const width = paper.offsetWidth;
  const fit = () => desk.style.setProperty("--fit", Math.min(1, (desk.clientWidth - 24) / width));
  addEventListener("resize", fit);
  fit();
}
