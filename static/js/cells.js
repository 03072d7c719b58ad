// Spreadsheet keys for a table of inputs.

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], Enter: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function moveWithKeys(table) {
  table.addEventListener("focusin", ({ target }) => target.matches("td input") && target.select());
  table.addEventListener("keydown", (event) => {
    const input = event.target;
    if (!input.matches("td input") || !(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
    const [down, across] = event.key === "Enter" && event.shiftKey ? STEPS.ArrowUp : STEPS[event.key];
    // Left and right belong to the caret until it reaches that end of the text.
    const atEdge = across < 0 ? input.selectionStart === 0 : input.selectionEnd === input.value.length;
    if (across && (!atEdge || event.shiftKey)) return;
    event.preventDefault();
    const cell = input.closest("td");
    const row = cell.closest("table").rows[cell.parentElement.rowIndex + down];
    const next = row?.cells[cell.cellIndex + across]?.querySelector("input:not([type=hidden])");
    if (next) {
      next.focus();
    } else if (event.key === "Enter") {
      input.blur(); // On the last row, Enter still finishes the edit.
      input.focus();
    }
  });
}
