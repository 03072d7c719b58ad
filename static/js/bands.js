// The rows of an event or push chart: each shows only what its effect takes, and whether it is removed.

const MOST_ROWS = 100;
const bands = document.getElementById("bands");

function dress(band) {
  const takes = band.querySelector("[name=effect]")?.selectedOptions[0].dataset.takes.split(" ");
  for (const label of band.querySelectorAll("[data-extra]")) label.hidden = !takes.includes(label.dataset.extra);
  band.classList.toggle("removed", band.querySelector("[name=remove]").checked);
}

function dressAll() {
  [...bands.children].forEach(dress);
  document.querySelector("[name=add]").hidden = bands.children.length >= MOST_ROWS;
}

bands.addEventListener("change", ({ target }) => dress(target.closest(".band")));
bands.addEventListener("htmx:afterSwap", dressAll);
dressAll();
