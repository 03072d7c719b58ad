// Asks before a page with unsaved typing is left.

const QUESTION = "Some of what you typed is not saved. Leave this page anyway?";

// Returns a function that lets the next departure go unquestioned.
export function askBeforeLeaving(hasUnsaved) {
  let allowed = false;
  const allow = () => (allowed = true);

  addEventListener("beforeunload", (event) => {
    if (!allowed && hasUnsaved()) {
      event.preventDefault();
      event.returnValue = QUESTION;
    }
    allowed = false;
  });
  addEventListener("pageshow", () => (allowed = false));

  // Safari on iOS never sends beforeunload, so links ask for themselves.
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'])");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || opensElsewhere || event.defaultPrevented || !hasUnsaved()) return;
    if (confirm(QUESTION)) allow();
    else event.preventDefault();
  });

  return allow;
}
