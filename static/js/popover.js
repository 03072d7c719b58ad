// Opens and closes popovers in browsers that have none of their own: before iOS 17 and Chromium 114.

function closeAllBut(kept) {
  for (const each of document.querySelectorAll("[popover].open")) each.classList.toggle("open", each === kept);
}

if (!("popover" in HTMLElement.prototype)) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[popovertarget]");
    if (!button) return closeAllBut(target.closest("[popover]"));
    const popover = document.getElementById(button.getAttribute("popovertarget"));
    closeAllBut(popover);
    if (popover.classList.toggle("open")) popover.querySelector("button")?.focus();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeAllBut(null));
}
