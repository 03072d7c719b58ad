// Counts down each eater's starts as the plan is made, and says that it is not saved yet.

const planner = document.getElementById("planner");

function count() {
  for (const head of planner.querySelectorAll("[data-left]")) {
    const spare = head.dataset.left - planner.querySelectorAll(`:checked[value="${head.dataset.eater}"]`).length;
    head.textContent = spare < 0 ? `${-spare} too many` : `${spare} start${spare === 1 ? "" : "s"} left`;
    head.classList.toggle("over", spare < 0);
  }
}

planner?.addEventListener("change", () => {
  count();
  document.getElementById("unsaved").textContent = "Not saved yet.";
});
if (planner) count();
