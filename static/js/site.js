// Small comforts for every page. Each page works without them.

// An update never takes back what is being typed. A focused button must still get its new value.
document.addEventListener("htmx:beforeSwap", () => {
  Idiomorph.defaults.ignoreActiveValue = document.activeElement.matches("input, textarea");
});

let fading;

function note(text) {
  const toast = document.getElementById("toast");
  toast.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), 6000);
}

const REFUSALS = {
  401: "You have been signed out. Reload the page to sign in again.",
  403: "That was refused. Reload the page, and check that you are still signed in.",
  404: "That is no longer there, or you have been signed out. Reload the page.",
  408: "That took too long to send. Check your connection and try again.",
  413: "That is more than the site accepts in one go.",
  429: "There have been too many tries from here. Wait a few minutes.",
  503: "The site is unavailable for a moment. Try again shortly.",
};

document.addEventListener("note", (event) => note(event.detail.text));
document.addEventListener("htmx:sendError", () => note("The site could not be reached. Try again."));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) =>
  note(REFUSALS[xhr.status] ?? `That did not work (error ${xhr.status}). Try again.`),
);

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copies]");
  if (!button) return;
  const source = document.getElementById(button.dataset.copies);
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  // The clipboard API is missing on a plain-http address, such as a laptop at a party.
  await (navigator.clipboard?.writeText(source.value ?? source.innerText) ?? document.execCommand("copy"));
  const label = button.textContent;
  button.textContent = "Copied";
  setTimeout(() => label !== "Copied" && (button.textContent = label), 1500);
});

// The first click of a pair is answered before the second lands, so the server cannot tell.
const ONCE = ".controls button, button[form=act], [data-asks]";
document.addEventListener("click", (event) => event.detail === 2 && event.target.closest(ONCE) && event.preventDefault(), true);

document.addEventListener("change", (event) => {
  document.getElementById(event.target.dataset.presses)?.click();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.asks;
  if (question && !confirm(question)) event.preventDefault();
});

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
