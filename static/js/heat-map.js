// A food chart that types like a spreadsheet. The server checks every cell when it is saved.

import { moveWithKeys } from "./cells.js";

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

const isGrade = (cell) => /^[A-X]$/i.test(cell);
const isHeader = (row) => isGrade(row.at(-1)) && row.slice(1).every(isGrade);

// Amounts fall down a column, so a column that counts upwards holds row numbers.
const countsUp = (rows) =>
  rows.length > 1 && rows.every((row, n) => row.length > 1 && row[0] === `${+rows[0][0] + n}`);

function readBlock(text) {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim());
  const all = lines.map((line) => line.trimEnd().split(/[\t;]/).map((cell) => cell.trim()));
  const at = all.findIndex(isHeader);
  const rows = all.slice(at + 1);
  const width = Math.max(...rows.map((row) => row.length));
  const numbered =
    at >= 0
      ? width > all[at].filter(isGrade).length
      : countsUp(rows) || (width === grid[0].length + 1 && rows.length === 1 && /^\d+$/.test(rows[0][0]));
  return numbered ? rows.map((row) => row.slice(1)) : rows;
}

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const size = (height, width) => `${count(height, "row")} by ${count(width, "column")}`;

function fill(start, block) {
  const top = grid.findIndex((row) => row.includes(start));
  const left = grid[top].indexOf(start);
  const width = Math.max(...block.map((row) => row.length));
  const [down, across] = [grid.length - top, grid[0].length - left];
  if (!block.length) return say("Nothing was pasted: that block has no amounts in it.", true);
  if (block.length > down || width > across) {
    const room = `from ${start.name} there is room for ${size(down, across)}`;
    return say(`Nothing was pasted: the block is ${size(block.length, width)}, and ${room}.`, true);
  }
  block.forEach((row, y) =>
    row.forEach((text, x) => {
      const input = grid[top + y][left + x];
      input.value = text;
      edited(input);
    }),
  );
  shade();
  say(`Pasted ${size(block.length, width)} from ${start.name}. Save to keep them.`);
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
  fill(event.target, readBlock(text));
});
