// Back can revive a page whole, and the result that it hides may have been shown since.

addEventListener("pageshow", ({ persisted }) => persisted && document.getElementById("veil") && location.reload());
