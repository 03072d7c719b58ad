// The scorekeeper's keys. Nothing here waits for the site: a press joins the queue, and the prompt moves on.

import "./keep-awake.js";
import { isHeld, link, queue, sync } from "./keypad-link.js";

const element = (id) => document.getElementById(id);
const keypad = element("keypad");
const form = element("keys");
const HIGHEST = 100;
const CHOICE_KEYS = "ABCD";
const LETTERS_IN_A_ROW = 21; // As many as the choices beside the number can hold on a small phone.
const NAMES = { event: "EVENT", back: "take back", reshuffle: "reshuffle", start: "start" };
const UNKNOWN = { when: "Waiting for the site", who: "Next card", what: "Keep turning cards and entering them" };

let typed = "";
let isReplacing = false; // The next card takes the place of the one that was questioned.
let lastEventRead = link.state.drawn;
let leftOut = "";

const nameOf = ({ text }) => NAMES[text.split(" ")[0]] ?? text.split(" ")[0];
const isNumber = ({ text }) => /^\d/.test(text) && !text.includes("reshuffled");
const isCard = (press) => isNumber(press) || press.text === "event";

// The waiting presses that come before the one being typed.
function pressesBefore() {
  const { seen, presses } = queue.read();
  return isReplacing ? [] : presses.slice(Math.max(0, link.state.seen - seen));
}

// The cards that the typed number can be: those still in the deck, or all that share it if only the site knows which are.
function faces() {
  const before = pressesBefore();
  const isSure = before.length < link.state.left && before.every((press) => nameOf(press) !== typed && isCard(press));
  return link.state[isSure ? "faces" : "everyFace"][typed] ?? [];
}

function choiceButton(label, value, place) {
  const button = Object.assign(document.createElement("button"), { name: "press", value, textContent: label, className: "primary" });
  button.setAttribute("form", form.id);
  if (CHOICE_KEYS[place]) button.setAttribute("aria-keyshortcuts", CHOICE_KEYS[place]);
  return button;
}

function showTyped() {
  const found = faces();
  const choices = found.length > 1 ? found : [];
  element("typed").textContent = typed;
  element("face").textContent = !typed ? "Number at the top of the card" : found.length === 1 ? found[0][0] : "";
  element("face").append(...choices.map(([label, press], place) => choiceButton(label, press, place)));
  element("face").classList.toggle("many", choices.map(([label]) => label).join("").length > LETTERS_IN_A_ROW);
}

// People mend a questioned number by typing the right one. Were they then to answer "enter it
// again" and turn the next card, the two would change places. So the mended number is an answer.
function offerCorrection() {
  element("correction")?.remove();
  const answers = keypad.querySelector('#question [value="again"]')?.parentElement;
  const next = queue.read().presses[1];
  if (!answers || !next || !isCard(next)) return;
  const button = choiceButton(`A slip: it was ${nameOf(next)}`, "drop", answers.children.length);
  Object.assign(button, { id: "correction", className: "" });
  button.dataset.answer = "";
  answers.append(button);
}

function showPrompt(hasStarted) {
  const isAsking = isHeld() && !isReplacing;
  const before = pressesBefore();
  const prompt = (before.every(isNumber) && link.state.prompts[before.length]) || UNKNOWN;
  const [doubted, next] = isReplacing ? queue.read().presses.map(nameOf) : [];
  const instead = doubted && { when: `In place of ${doubted}`, ...(next && { what: `The card that came before ${next}` }) };
  for (const part of keypad.querySelectorAll("[data-part]")) part.textContent = { ...prompt, ...instead }[part.dataset.part];
  element("prompt").hidden = isAsking || !hasStarted;
  if (element("question")) element("question").hidden = !isAsking;
  if (element("start")) element("start").disabled = Boolean(queue.front);
}

function show() {
  const { presses } = queue.read();
  const { mayPress, stage } = link.state;
  const hasStarted = stage === "running"; // Start alone is waited for: until it arrives, picks are open.
  isReplacing &&= isHeld();
  form.hidden = element("more-keys").hidden = !(mayPress && hasStarted);
  const why = link.trouble || (isHeld() ? "Held" : "Sending");
  element("waiting").textContent = presses.length ? `${why}: ${presses.map(nameOf).join(", ")}` : leftOut;
  element("waiting").classList.toggle("stuck", Boolean(link.trouble || leftOut || isHeld()));
  if (element("hand-over")) element("hand-over").hidden = stage === "over";
  if (!mayPress) return;
  showPrompt(hasStarted);
  offerCorrection();
  // Choices that are on offer stay put when an answer arrives: a thumb may be on its way to one.
  if (!(typed && element("face").firstElementChild)) showTyped();
}

function readOut() {
  const events = [...keypad.querySelectorAll("[data-event]")].filter(({ dataset }) => dataset.event > lastEventRead);
  const stories = events.map(({ textContent }) => textContent);
  lastEventRead = link.state.drawn;
  if (element("aloud").checked) for (const story of stories) speechSynthesis.speak(new SpeechSynthesisUtterance(story));
  const prompt = element("prompt");
  element("announced").textContent = [...stories, prompt && !prompt.hidden ? prompt.textContent : ""].join(" ");
}

link.onChange = (isAnswer) => {
  const { presses } = queue.read();
  if (isAnswer && link.state.mayPress) leftOut = "";
  else if (isAnswer && presses.length) {
    leftOut = `Not entered: ${presses.map(nameOf).join(", ")}`;
    queue.change((all) => (all.presses = []));
  }
  if (link.state.stage === "over" && !leftOut) return location.replace(keypad.dataset.contest);
  show();
  if (!isAnswer) return;
  readOut();
  if (isHeld()) navigator.vibrate?.(200);
};

function update() {
  sync();
  show();
}

function takeBack() {
  const { presses } = queue.read();
  const last = presses[presses.length - 1];
  if (last && !last.sent && last.text !== "back") queue.change((all) => all.presses.pop());
  else queue.add("back", link.state.seen);
}

function press(text) {
  if (text === "back") takeBack();
  else if (isReplacing && text !== "reshuffle") queue.replaceFirst(text);
  else queue.add(text, link.state.seen);
  typed = "";
  update();
}

function answer(text) {
  if (text === "again") [isReplacing, typed] = [true, ""];
  else if (text === "drop") queue.change((all) => all.presses.shift());
  else if (text === "drop all") queue.change((all) => (all.presses = []));
  else if (text === "anyway") queue.change((all) => (all.seen = link.state.seen));
  else queue.replaceFirst(text);
  update();
}

// A shared number goes too, and is questioned. Left in view, it would run into the next one typed.
function enter() {
  if (typed) press(typed);
}

// A number too large for any card stays in view, for the scorekeeper to mend or the site to question.
function type(digits) {
  if (Number(typed) === HIGHEST) enter();
  typed = digits.length > 1 ? digits : (typed + digits).replace(/^0/, "").slice(0, 3);
  showTyped();
  if (Number(typed) === HIGHEST && faces().length < 2) enter();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.form !== form) return;
  event.preventDefault();
  if (event.detail) button.blur(); // Or the keyboard's Enter would press it again.
  if (!keypad.contains(button)) keypad.scrollIntoView();
  if ("answer" in button.dataset) answer(button.value);
  else if (button.value) press(button.value);
  else if (button.dataset.digit) type(button.dataset.digit);
  else if (button.id === "enter") enter();
  else {
    typed = typed.slice(0, -1);
    showTyped();
  }
});

function buttonFor({ key, target }) {
  if (/^\d$/.test(key)) return form.querySelector(`[data-digit="${key}"]`);
  if (key === "Backspace") return element("erase");
  // A focused button keeps Enter, unless a number is waiting for it.
  if (key === "Enter") return target.closest("#face") || (target.closest("button, a") && !typed) ? null : element("enter");
  const named = /^[a-z]$/i.test(key) ? keypad.querySelectorAll(`[aria-keyshortcuts="${key.toUpperCase()}"]`) : [];
  return [...named].filter((button) => button.getClientRects().length).pop();
}

document.addEventListener("keydown", (event) => {
  if (form.hidden || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("select, dialog")) return;
  const button = buttonFor(event);
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});

form.querySelector(".plain-entry").remove();
for (const each of document.querySelectorAll("[data-needs-script]")) each.hidden = false;
// A phone speaks only after it has once been asked to in answer to a tap.
element("aloud").addEventListener("change", ({ target }) => target.checked && speechSynthesis.speak(new SpeechSynthesisUtterance("Events will be read out.")));
element("aloud").parentElement.hidden = !window.speechSynthesis;
keypad.classList.add("scripted");
update();
