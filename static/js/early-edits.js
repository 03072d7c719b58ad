// On a slow link a field can be changed before the scripts that follow it have come. This holds
// back word of each such change until they have. It is not a module, so that it runs first.

(() => {
  const TYPES = ["input", "change", "focusout"];
  const held = [];

  function hold(event) {
    event.stopImmediatePropagation();
    held.push([event.target, event.type]);
  }

  for (const type of TYPES) addEventListener(type, hold, true);

  // The window hears this after the document, where htmx listens.
  addEventListener("DOMContentLoaded", () => {
    for (const type of TYPES) removeEventListener(type, hold, true);
    for (const [target, type] of held.splice(0)) target.dispatchEvent(new Event(type, { bubbles: true }));
  });
})();
