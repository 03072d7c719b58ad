// Keeps every picture on the page in step with the parts chosen, and one part open at a time.

const form = document.getElementById("face-editor");
const parts = [...form.querySelectorAll("section")];
const tabs = [...document.getElementById("parts").children];
const inputsOf = (part) => [...part.querySelectorAll("input")];

// A face's address holds its parts, in the order in which the page lists them.
function show(image, chosen) {
  const address = image.getAttribute("src").replace(/(\/faces\/)[^/]+/, `$1${chosen.join("-")}`);
  if (address !== image.getAttribute("src")) image.src = address;
}

function redraw() {
  const chosen = parts.map((part) => (part.querySelector(":checked") ?? inputsOf(part)[0]).value);
  for (const image of form.querySelectorAll(".previews img")) show(image, chosen);
  parts.forEach((part, at) => {
    if (part.hidden) return;
    for (const input of inputsOf(part)) show(input.nextElementSibling, chosen.map((each, n) => (n === at ? input.value : each)));
  });
}

function open(at) {
  parts.forEach((part, n) => (part.hidden = n !== at && !("marked" in part.dataset)));
  tabs.forEach((tab, n) => tab.setAttribute("aria-pressed", n === at));
  redraw();
}

tabs.forEach((tab, at) => tab.addEventListener("click", () => open(at)));
open(Math.max(0, parts.findIndex((part) => "marked" in part.dataset)));

document.getElementById("surprise").addEventListener("click", () => {
  for (const inputs of parts.map(inputsOf)) {
    const isPlain = inputs[0].value === "none" && Math.random() < 0.6;
    inputs[isPlain ? 0 : Math.floor(Math.random() * inputs.length)].checked = true;
  }
  form.dispatchEvent(new Event("input"));
});
form.addEventListener("input", redraw);
addEventListener("pageshow", redraw); // After Back, the browser restores the choices but not the pictures.
