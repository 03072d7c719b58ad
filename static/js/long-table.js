// The stage: introduces the field before the first card, and offers sound.

import * as sound from "./sound.js";

const INTRODUCTION = 3600; // Milliseconds for each eater.
const SPEAKER = `<svg viewBox="0 0 20 20" aria-hidden="true"><path d="M2 7.5h3L9.5 4v12L5 12.5H2z" fill="currentcolor"/>
<path class="on" d="M13 7.5q2 2.5 0 5M16 5q4 5 0 10"/><path class="off" d="M13.5 7.5l5 5m0-5l-5 5"/></svg>`;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const find = (selector) => document.querySelector(selector);

// The button is outside the frame, and outlasts the big screen's changes of contest.
const button = document.createElement("button");
button.type = "button";
button.className = "sound";
button.innerHTML = `${SPEAKER}<span>Sound</span>`;
button.setAttribute("aria-pressed", false);
button.addEventListener("click", ({ detail: clicks }) => {
  button.setAttribute("aria-pressed", sound.toggle());
  if (clicks) button.blur(); // Or the host's next Space would press it, and draw no card.
});

function look() {
  const table = find("#long-table");
  if (!table) return null;
  return {
    table,
    drawn: Number(find("#seen").value),
    moment: table.querySelector(".moment").id,
    bite: table.querySelector(".bite")?.id,
    lines: find("#muted") ? [] : [...document.querySelectorAll(".commentary li")],
  };
}

// Only what is new to this page is heard: nothing on arrival, nor when a replay is wound back.
function hear(was, now) {
  if (now.table !== was.table || now.drawn < was.drawn) return sound.hush();
  if (now.drawn === was.drawn) return;
  sound.play("card");
  if (!was.drawn) sound.play("start");
  if (now.bite && now.bite !== was.bite) sound.play(find(".up.mood-flying") ? "feast" : "bite");
  if (now.moment !== was.moment) sound.play(now.table.querySelector(".moment").dataset.kind);
  const unsaid = now.lines.filter((line) => !was.said.has(line.id));
  const urgent = unsaid.filter((line) => line.className); // The winner, before what the win means.
  const fresh = (urgent.length ? urgent : unsaid).slice(0, 2).reverse();
  sound.say(fresh.map((line) => line.lastElementChild.textContent), fresh.some((line) => line.className));
}

let shown, introduced;

function follow() {
  const now = look();
  if (!now) button.remove();
  else if (!button.isConnected) now.table.closest(".contest").append(button);
  if (now && shown) hear(shown, now);
  if (now?.table !== shown?.table || now?.drawn) introduced = 0;
  shown = now && { ...now, said: new Set(now.lines.map((line) => line.id)) };
}

// Round and round until the first card. The voice goes round only once.
function introduceNext() {
  const seats = document.querySelectorAll(".at-intro li");
  if (!seats.length || document.hidden || (stillness.matches && !sound.isOn())) return;
  if (sound.isSpeaking()) return;
  const seat = seats[introduced++ % seats.length];
  for (const each of seats) each.classList.toggle("introduced", each === seat);
  find(".moment").dataset.introduction = seat.title;
  sound.sayOnce(seat.title);
}

document.addEventListener("htmx:afterSettle", follow);
follow();
setTimeout(() => (introduceNext(), setInterval(introduceNext, INTRODUCTION)), INTRODUCTION / 3);
