// The rows of an event or push chart: each shows only what its effect takes, and whether it is removed.

const MOST_ROWS = 100;
const bands = document.getElementById("bands");

function showRow(band) {
  const takes = band.querySelector("[name=effect]")?.selectedOptions[0].dataset.takes.split(" ");
  for (const label of band.querySelectorAll("[data-extra]")) label.hidden = !takes.includes(label.dataset.extra);
  band.classList.toggle("removed", band.querySelector("[name=remove]").checked);
}

function showRows() {
  [...bands.children].forEach(showRow);
  document.querySelector("[name=add]").hidden = bands.children.length >= MOST_ROWS;
}

bands.addEventListener("change", ({ target }) => showRow(target.closest(".band")));
bands.addEventListener("htmx:afterSwap", showRows);
showRows();
