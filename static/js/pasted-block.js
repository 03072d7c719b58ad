// Reads a block of a food chart, copied from a spreadsheet, into cells with their places.

const GRADES = "ABCDEFGHIJKLMNOPQRSTUVWX";
const ROWS = 25;

const isGrade = (cell) => /^[A-X]$/i.test(cell);
const isWhole = (cell) => /^\d+$/.test(cell);
const isHeader = (row) => isGrade(row[row.length - 1]) && row.slice(1).every(isGrade);
const widthOf = (rows) => Math.max(0, ...rows.map((row) => row.length));
const repeated = (labels) => labels.find((label, n) => labels.indexOf(label) < n);
const runFrom = (first, length) => Array.from({ length }, (_, n) => first + n);

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const size = (height, width) => `${count(height, "row")} by ${count(width, "column")}`;

// Amounts fall down a column, so a column that counts upwards holds row numbers.
const countsUp = (rows) =>
  rows.length > 1 && rows.every((row, n) => row.length > 1 && isWhole(row[0]) && +row[0] === +rows[0][0] + n);

function split(text) {
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim());
  const all = lines.map((line) => line.trimEnd().split(/[\t;]/).map((cell) => cell.trim()));
  const at = all.findIndex(isHeader);
  const rows = all.slice(at + 1);
  const letters = all[at]?.filter(isGrade).map((letter) => letter.toUpperCase());
  const numbered = letters
    ? Math.max(all[at].length, widthOf(rows)) > letters.length
    : countsUp(rows) || (widthOf(rows) === GRADES.length + 1 && rows.every((row) => isWhole(row[0])));
  if (!numbered) return { letters, rows };
  // A column of row numbers may be copied empty, and then says nothing.
  const numbers = rows.some((row) => row[0]) ? rows.map((row) => row[0]) : undefined;
  return { letters, numbers, rows: rows.map((row) => row.slice(1)) };
}

function faultIn({ letters, numbers, rows }) {
  const stray = numbers?.find((number) => !isWhole(number) || +number < 1 || +number > ROWS);
  const [letter, number] = [repeated(letters ?? []), repeated(numbers?.map(Number) ?? [])];
  if (!widthOf(rows)) return "that block has no amounts in it";
  if (stray !== undefined) return `“${stray}” is not a row number from 1 to ${ROWS}`;
  if (letter) return `the block has column ${letter} twice`;
  if (number) return `the block has row ${number} twice`;
  if (letters && widthOf(rows) > letters.length) return "the block has more columns than column letters";
  return "";
}

// The block's own letters and numbers place it. Where it has none, it runs on from (top, left).
// Returns { fault }, or the amounts in `rows` with the index of each row and column in `ys` and `xs`.
export function readBlock(text, top, left) {
  const block = split(text);
  const fault = faultIn(block);
  if (fault) return { fault };
  const { letters, numbers, rows } = block;
  const width = widthOf(rows);
  const ys = numbers?.map((number) => number - 1) ?? runFrom(top, rows.length);
  const xs = letters?.slice(0, width).map((letter) => GRADES.indexOf(letter)) ?? runFrom(left, width);
  if (Math.max(...ys) < ROWS && Math.max(...xs) < GRADES.length) return { rows, ys, xs };
  const room = `from ${GRADES[xs[0]]}${ys[0] + 1} there is room for ${size(ROWS - ys[0], GRADES.length - xs[0])}`;
  return { fault: `the block is ${size(rows.length, width)}, and ${room}` };
}
