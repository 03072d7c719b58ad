// The form for a typed result: a box for each minute, running totals, and lines as they are needed.
// The boxes are only a way to type into the line's one field of minutes, which is what is sent.

import { askBeforeLeaving } from "./leaving.js";

const GAP = "_";
const FEWEST_LINES = 4;
const form = document.getElementById("result");
const lines = [...form.querySelectorAll("#lines > li")];
const part = (line, name) => line.querySelector(`[name=${name}]`);
const boxes = (line) => [...line.querySelectorAll(".minute")];
const isUsed = (line) => [...line.querySelectorAll("input")].some((input) => input.value);
const length = () => Number(form.getAttribute(`data-minutes-${form.elements.food?.value}`) ?? form.dataset.minutes);

function makeBoxes(line) {
  const source = part(line, "minutes");
  const amounts = source.value.split(/\s+/).filter(Boolean);
  for (const box of boxes(line)) box.remove();
  for (let minute = 1; minute <= Math.max(length(), amounts.length); minute++) {
    const box = Object.assign(document.createElement("input"), { className: "minute", inputMode: "decimal", placeholder: `min ${minute}` });
    box.value = (amounts[minute - 1] ?? "").replace(GAP, "");
    box.setAttribute("aria-label", `Minute ${minute} of line ${lines.indexOf(line) + 1}`);
    if (source.hasAttribute("aria-invalid")) box.setAttribute("aria-invalid", "true");
    source.before(box);
  }
  source.hidden = true;
  showSum(line);
}

function showSum(line) {
  const figures = [...boxes(line), part(line, "push"), part(line, "adjustment")].map(({ value }) => value.trim()).filter(Boolean);
  const sum = figures.reduce((total, text) => total + Math.round(100 * text.replace(",", ".").replace("−", "-")), 0);
  const isKnown = figures.length > 0 && !Number.isNaN(sum);
  part(line, "total").placeholder = isKnown ? String(sum / 100) : "Total";
  part(line, "total").classList.toggle("summed", isKnown);
}

// One empty line always waits after the last that is used.
function showLines() {
  const shown = Math.max(lines.map(isUsed).lastIndexOf(true) + 2, FEWEST_LINES);
  lines.forEach((line, at) => {
    line.hidden = at >= shown && !line.contains(document.activeElement);
    if (!line.hidden && !boxes(line).length) makeBoxes(line);
  });
}

function redraw() {
  for (const line of lines) if (boxes(line).length) makeBoxes(line);
  showLines();
}

let isUnsaved = "unsaved" in form.dataset;
form.addEventListener("submit", askBeforeLeaving(() => isUnsaved));

form.addEventListener("input", ({ target }) => {
  isUnsaved = true;
  const line = target.closest("#lines > li");
  if (target.name === "food") redraw();
  if (!line) return;
  if (target.matches(".minute")) {
    const amounts = boxes(line).map(({ value }) => value.trim() || GAP);
    part(line, "minutes").value = amounts.join(" ").replace(/[_ ]+$/, "");
  }
  showSum(line);
  showLines();
});

// Enter moves on to the next figure to type, in place of sending a half-filled form.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("#lines input:not([type=checkbox])")) return;
  const skipped = form.elements.by_minute.checked ? "total" : "";
  const inputs = [...form.querySelectorAll("#lines input:not([type=checkbox])")];
  const isWanted = (input) => input.offsetParent && input.name !== skipped && !(input.name === "eater" && input.value);
  const next = inputs.slice(inputs.indexOf(event.target) + 1).find(isWanted);
  if (!next || (event.target.name === "eater" && !event.target.value)) return;
  event.preventDefault();
  next.focus();
});

// Several lines, or several cells, pasted into one field are read like any other paste.
form.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text").trim();
  if (event.target.name !== "eater" || !/[\t\n]/.test(text)) return;
  event.preventDefault();
  form.elements.paste.value = `${form.elements.paste.value}\n${text}`;
  form.querySelector("[value=paste]").click();
});

const addAll = document.getElementById("add-all");
if (addAll) {
  addAll.hidden = false;
  addAll.addEventListener("click", () => form.querySelectorAll("[name=add]").forEach((box) => (box.checked = true)));
}

// After Back, the browser puts the fields' values back only once the page has loaded.
addEventListener("pageshow", () => setTimeout(redraw));
showLines();
form.querySelector("#lines .error")?.scrollIntoView({ block: "center" });
