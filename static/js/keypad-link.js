// Keeps the keypad and the site in step: sends waiting presses, one request at a time, until they are answered.

import { checkAccess } from "./access.js";
import { PressQueue } from "./press-queue.js";

const MOST_PRESSES = 20;
const PATIENCE = 20_000;
const RETRY = 1500;

const { account, contest, display: displayUrl } = document.getElementById("keypad").dataset;
const form = document.getElementById("keys");
const readState = () => JSON.parse(document.getElementById("display").dataset.state);

export const queue = new PressQueue(`keypad ${account} ${contest}`);
export const link = { state: readState(), trouble: "", onChange: () => {} };

let isBusy = false;
let wasRefused = false;
let askedAbout, retry;

// True while the question on the page is about the first waiting press.
export const isHeld = () => queue.front === askedAbout;

const isBehind = () => Number(document.getElementById("frame").dataset.revision) > link.state.revision;

async function request(presses) {
  const fields = new URLSearchParams({ seen: queue.read().seen, shown: link.state.drawn });
  const abort = new AbortController();
  const options = { headers: { "HX-Request": "true" }, signal: abort.signal, cache: "no-store" };
  const timer = setTimeout(() => abort.abort(), PATIENCE);
  for (const { text, key } of presses) {
    fields.append("press", text);
    fields.append("key", key);
  }
  if (presses.length) fields.append("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  try {
    const answer = await (presses.length ? fetch(form.action, { ...options, method: "POST", body: fields }) : fetch(`${displayUrl}?${fields}`, options));
    return { status: answer.status, html: await answer.text() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

// Something else on the way, such as a hotel's sign-in page, may have answered in the site's place.
const displayIn = (html) => new DOMParser().parseFromString(html, "text/html").getElementById("display");

function accept(display, sent) {
  document.getElementById("display").replaceWith(display);
  link.state = readState();
  const hasQuestion = Boolean(document.getElementById("question"));
  const doubted = sent.find(({ key }) => !link.state.done.includes(key));
  queue.settle(link.state.done, hasQuestion);
  askedAbout = hasQuestion && queue.read().presses[0]?.key === doubted?.key ? queue.front : undefined;
}

export async function sync() {
  if (isBusy) return;
  const isWaiting = Boolean(queue.front) && !isHeld();
  if (!isWaiting && !isBehind()) return;
  clearTimeout(retry);
  isBusy = true;
  // After a refusal it asks how things stand, since the scorekeeping may have changed hands.
  const sent = link.state.mayPress && !wasRefused ? queue.toSend(MOST_PRESSES) : [];
  const { status, html } = await request(sent);
  const display = status === 200 && displayIn(html);
  const afterRefusal = wasRefused;
  wasRefused = [401, 403, 404].includes(status);
  isBusy = false;
  if (display) accept(display, sent);
  if (wasRefused) checkAccess();
  if (!display) link.trouble = wasRefused ? "Refused: reload the page" : status === 204 ? "The site is busy" : "No connection";
  else if (!afterRefusal) link.trouble = "";
  link.onChange(Boolean(display));
  retry = setTimeout(sync, display ? 0 : RETRY);
}

document.addEventListener("htmx:afterSettle", sync);
addEventListener("online", sync);
addEventListener("storage", ({ key }) => key === queue.name && link.onChange(false));
