// What a reader can see of the score sheet, from where its text is drawn and what lies over it.
() => {
  const scroller = document.getElementById("sheet-scroll");
  const edges = scroller.getBoundingClientRect();
  const heads = [...scroller.querySelectorAll("thead th")];
  const seen = { cut: [], whole: new Set(), unseen: new Set(), filled: new Set() };

  for (const row of scroller.querySelectorAll("tr")) {
    const floating = [...row.cells].filter((cell) => getComputedStyle(cell).position === "sticky");
    for (const cell of [...row.cells].slice(1)) {
      const range = document.createRange();
      range.selectNodeContents(cell.querySelector("a") ?? cell);
      const text = range.getBoundingClientRect();
      if (!cell.textContent || !text.width) continue;
      const overlap = (other) => Math.max(0, Math.min(text.right, other.right) - Math.max(text.left, other.left));
      const within = overlap({ left: Math.max(edges.left, 0), right: Math.min(edges.right, innerWidth) });
      const under = floating
        .filter((other) => other !== cell)
        .reduce((sum, other) => sum + overlap(other.getBoundingClientRect()), 0);
      const showing = getComputedStyle(cell).color === "rgba(0, 0, 0, 0)" ? 0 : within - under;
      const head = heads[cell.cellIndex];
      const label = head.matches(".cum") ? `CUM ${head.previousElementSibling.textContent}` : head.textContent.trim();
      if (cell !== head) seen.filled.add(label);
      if (showing > text.width - 0.5) seen.whole.add(label);
      else if (showing < 0.5) seen.unseen.add(label);
      else seen.cut.push(`${cell.textContent.trim()} under ${label}`);
    }
  }
  return { cut: seen.cut, whole: [...seen.whole].filter((label) => !seen.unseen.has(label)), filled: [...seen.filled] };
}
