// A food chart that types like a spreadsheet. The server checks every cell when it is saved.

import { moveWithKeys } from "./cells.js";
import { readBlock, size } from "./pasted-block.js";

const SHADES = 10;
const table = document.getElementById("heat-map");
const status = document.getElementById("heat-status");
const grid = [...table.tBodies[0].rows].map((row) => [...row.querySelectorAll("input")]);

function hundredths(input) {
  const digits = input.value.replace(/[.,' ](?=.*[.,])/g, "").replace(",", ".");
  return Math.max(Math.round(Number(digits) * 100) || 0, 0);
}

function shade() {
  const top = hundredths(grid[0][0]) + 1;
  for (const input of grid.flat()) {
    const name = `heat-${Math.min(Math.floor((hundredths(input) * SHADES) / top), SHADES - 1)}`;
    if (input.parentElement.className !== name) input.parentElement.className = name;
  }
}

function edited(input) {
  input.classList.toggle("changed", input.value !== input.defaultValue);
  input.removeAttribute("aria-invalid");
  input.removeAttribute("title");
}

function say(text, refused = false) {
  status.textContent = text;
  status.classList.toggle("error", refused);
}

function paste(start, text) {
  const top = grid.findIndex((row) => row.includes(start));
  const { fault, rows, ys, xs } = readBlock(text, top, grid[top].indexOf(start));
  if (fault) return say(`Nothing was pasted: ${fault}.`, true);
  rows.forEach((row, y) =>
    row.forEach((amount, x) => {
      const input = grid[ys[y]][xs[x]];
      input.value = amount;
      edited(input);
    }),
  );
  const first = grid[ys[0]][xs[0]];
  first.focus();
  first.dispatchEvent(new Event("input", { bubbles: true }));
  say(`Pasted ${size(rows.length, xs.length)} from ${first.name}. Save to keep them.`);
}

moveWithKeys(table);

table.addEventListener("input", ({ target }) => {
  edited(target);
  shade();
  say("");
});

table.addEventListener("focusin", ({ target }) => {
  say(target.title && `${target.name}: ${target.title}`, true);
});

table.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!event.target.matches("input") || !/[\t;\r\n]/.test(text)) return;
  event.preventDefault();
  paste(event.target, text);
});
