// Offers the keypad to a member as soon as a host hands them the scorekeeping, and no longer.

const invitation = document.getElementById("your-score");

document.addEventListener("htmx:afterSettle", () => {
  invitation.hidden = document.getElementById("at-table")?.dataset.scorekeeper !== invitation.dataset.account;
});
