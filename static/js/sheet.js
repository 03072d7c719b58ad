// A score sheet that is wider than its screen. The names, the minute in play and the totals are
// pinned in view, the other columns scroll between them, and a column shows whole or not at all.

const PINNED = ".name, .total, .now:not(.cum)";
// ADJ can have figures from the first minute, but it stands at the far end, so it waits for PUSH.
const REACHED = ":not(.ahead):not(.total):not(.adj), .push:not(.ahead) + .adj:not(.ahead)";
const SLACK = 1; // Widths are fractions of a pixel, and some browsers scroll by whole ones.
const STILL = 150; // Milliseconds without a move, after which a scroll is over.

let scroller, restedFor, restedAt, settling, watched;
let following = true; // False while the viewer has scrolled away from the newest figures.

const widths = new Map(); // As `shownHeads` last measured them.

const width = (elements) => elements.reduce((sum, each) => sum + widths.get(each), 0);
const isPinned = (head) => head.matches(PINNED);
const column = (head) => [...scroller.querySelectorAll("tr")].map((row) => row.cells[head.cellIndex]);

function shownHeads() {
  const heads = [...scroller.querySelectorAll("thead th")];
  widths.clear();
  for (const each of [scroller, ...heads]) widths.set(each, each.getBoundingClientRect().width);
  return heads.filter((head) => widths.get(head));
}

// Lengths go into rules of the style sheet, where a new frame does not wipe them. A custom property
// would do that too, but each change to one restyles every element of the contest.
const { sheet: styles } = document.querySelector("link[href*='css/sheet.css']");
const [eaters, minuteInPlay, totals] = [".sheet .eater", ".sheet .now", ".sheet .total"].map(
  (selector) => styles.cssRules[styles.insertRule(`${selector} {}`, styles.cssRules.length)].style,
);

function setLength(rule, name, pixels) {
  const length = `${Math.round(pixels * 10) / 10}px`;
  if (rule[name] !== length) rule[name] = length;
}

// Long names give way, so that the widest column still fits between the pinned ones.
function fitNames(heads) {
  const widest = Math.max(...heads.filter((head) => !isPinned(head)).map((head) => widths.get(head)));
  const spare = widths.get(scroller) - width(heads.filter(isPinned)) - widest;
  const padding = 2 * parseFloat(getComputedStyle(heads[0]).paddingLeft);
  const room = Math.floor(widths.get(heads[0]) - padding + spare);
  setLength(eaters, "maxWidth", room);
}

// Each pinned column stops against the pinned columns on either side of it.
function pin(heads) {
  const pinned = heads.filter(isPinned);
  pinned.forEach((head, i) => {
    if (head.matches(".name")) return;
    const rule = head.matches(".total") ? totals : minuteInPlay;
    setLength(rule, "left", width(pinned.slice(0, i)));
    setLength(rule, "right", width(pinned.slice(i + 1)));
  });
}

// The lowest and highest scroll positions at which a column is in its own place, and uncovered.
function positionsShowing(head, heads) {
  const at = heads.indexOf(head);
  const [before, after] = [heads.slice(0, at), heads.slice(at + 1)];
  const room = widths.get(scroller) - width(after.filter(isPinned));
  return [width([...before, head]) - room, width(before.filter((each) => !isPinned(each)))];
}

function isInPlace(head, heads) {
  const [lowest, highest] = positionsShowing(head, heads);
  return lowest - SLACK <= scroller.scrollLeft && scroller.scrollLeft <= highest + SLACK;
}

// The scroll positions at which a whole column comes first after the names.
const restingPlaces = (heads) => heads.filter((head) => !isPinned(head)).map((head) => positionsShowing(head, heads)[1]);

function restAt(position) {
  scroller.scrollLeft = position ?? scroller.scrollWidth;
  restedAt = scroller.scrollLeft;
}

function bringIntoView(head, heads) {
  const [lowest] = positionsShowing(head, heads);
  restAt(restingPlaces(heads).find((place) => place >= lowest - SLACK));
}

// Carries a scroll on to the next resting place. CSS snapping cannot: it has none at a pinned column.
function settle() {
  const at = scroller?.scrollLeft;
  if (!scroller || Math.abs(at - restedAt) <= SLACK) return;
  const places = restingPlaces(shownHeads());
  restAt(at > restedAt ? places.find((place) => place >= at - SLACK) : Math.max(0, ...places.filter((place) => place <= at + SLACK)));
}

const newest = (heads) => heads.filter((head) => head.matches(REACHED)).pop();

function blankCoveredColumns(heads) {
  const covered = heads.map((head) => !isPinned(head) && !isInPlace(head, heads));
  heads.forEach((head, i) => {
    if (head.classList.contains("covered") === covered[i]) return;
    for (const cell of column(head)) cell.classList.toggle("covered", covered[i]);
  });
}

function arrange() {
  const heads = scroller ? shownHeads() : [];
  watched = columns();
  if (!heads.length) return; // The big screen shows a leaderboard, which has no columns to scroll.
  fitNames(heads);
  pin(shownHeads());
  const layout = `${newest(heads).cellIndex} ${widths.get(scroller)} ${width(heads)}`;
  if (following && layout !== restedFor) bringIntoView(newest(heads), heads);
  restedFor = layout;
  blankCoveredColumns(heads);
  watched = columns();
}

const sizes = new ResizeObserver(arrange);

const columns = () => [...(scroller?.querySelectorAll("thead th") ?? [])].map((head) => head.className).join();

// Most cards change no column, and then nothing needs measuring. The observer reports the rest.
function watch() {
  const found = document.getElementById("sheet-scroll");
  if (found === scroller && columns() === watched) return;
  if (found !== scroller) [scroller, restedFor, following] = [found, null, true];
  sizes.disconnect();
  if (!scroller) return;
  arrange();
  for (const each of [scroller, ...scroller.querySelectorAll("thead th")]) sizes.observe(each);
}

function scrolled({ target }) {
  if (target !== scroller) return;
  arrange(); // It may have been a change of size that moved the sheet, and not the viewer.
  const heads = shownHeads();
  if (!heads.length) return;
  following = isInPlace(newest(heads), heads);
  clearTimeout(settling);
  settling = setTimeout(settle, STILL);
}

// A browser does not scroll to a link that is under a pinned column: it takes it to be in view.
function focused({ target }) {
  const cell = target.closest(".sheet .covered");
  if (cell) bringIntoView(scroller.querySelector("thead tr").cells[cell.cellIndex], shownHeads());
}

document.addEventListener("scroll", scrolled, true);
document.addEventListener("focusin", focused);
document.addEventListener("htmx:afterSettle", watch);
watch();
