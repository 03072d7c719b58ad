// Runs axe's serious and critical rules, and gives a line for each one that the page breaks.
async () => {
  const GRAVE = ["serious", "critical"];
  const CONTRAST = "color-contrast";
  const LOOK = ["color", "backgroundColor", "backgroundImage", "opacity", "visibility", "fontSize", "fontWeight"];
  const OPTIONS = { resultTypes: ["violations"], preload: false, selectors: false };

  // Contrast takes milliseconds for each text, and a table has thousands. So texts are grouped by
  // how they and all that holds them look, and the first and last of each group stand for it.
  const groups = new Map();
  function group(element, around) {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const look = [around, element.tagName, element.getAttribute("class"), element.disabled, ...LOOK.map((name) => style[name])].join();
    const own = [...element.childNodes].map((node) => (node instanceof Text ? node.data : "")).join("");
    const text = (element.matches("input, select, textarea") ? element.value : own).trim();
    if (text) {
      const key = [look, text.length > 1, /\w/.test(text)].join(); // axe does not judge a lone sign.
      groups.set(key, [groups.get(key)?.[0] ?? element, element]);
    }
    for (const child of element.children) group(child, look);
  }
  group(document.body, "");

  const left = axe._audit.rules.filter(({ id, impact }) => id === CONTRAST || (impact && !GRAVE.includes(impact)));
  const runs = [
    await axe.run({ ...OPTIONS, rules: Object.fromEntries(left.map(({ id }) => [id, { enabled: false }])) }),
    await axe.run({ include: [...new Set([...groups.values()].flat())] }, { ...OPTIONS, runOnly: [CONTRAST] }),
  ];
  return runs
    .flatMap(({ violations }) => violations)
    .filter(({ impact }) => GRAVE.includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
}
