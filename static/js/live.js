// Keeps the contest's frame current, from the stream and from this viewer's own clicks.

import { patch } from "./patch.js";
import { followStream } from "./stream.js";

const frame = () => document.getElementById("frame");
const isNewer = (html) => Number(html.match(/data-revision="(\d+)"/)?.[1]) > Number(frame().dataset.revision);
let shown = { ...frame()?.dataset };

// The header and the tab's title are outside the frame, so their text is copied from its data attributes.
function showOutsideTheFrame() {
  const was = shown;
  shown = { ...frame()?.dataset };
  for (const each of document.querySelectorAll("[data-shows]")) {
    const name = each.dataset.shows;
    if (was[name] !== shown[name]) each.textContent = shown[name];
  }
  if (was.startTime !== shown.startTime) document.querySelector("[data-shows-when]")?.replaceChildren(document.createRange().createContextualFragment(shown.startTime));
  if (was.name && shown.name && was.name !== shown.name) document.title = document.title.replace(`${was.name} · `, () => `${shown.name} · `);
  if (was.stage !== shown.stage) htmx.trigger(document.body, "stage");
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id === "frame" && !isNewer(detail.serverResponse)) detail.shouldSwap = false;
});
document.addEventListener("htmx:afterSettle", showOutsideTheFrame);
followStream(({ html }) => {
  if (!isNewer(html)) return;
  patch(frame(), html);
  // Other scripts then hear of a new frame in one way, whether it came from a click or the stream.
  htmx.trigger(frame(), "htmx:afterSettle", { target: frame() });
});
