// A time is typed in the league's zone. This tells a host who is elsewhere what it is in theirs.

// The moment at which clocks in the zone show this date and time. NaN if either is missing.
function momentIn(timeZone, typed) {
  const wanted = Date.parse(`${typed}Z`);
  if (Number.isNaN(wanted)) return NaN;
  // Swedish dates are written in the order that Date.parse reads.
  const shown = (at) => Date.parse(`${new Date(at).toLocaleString("sv", { timeZone }).replace(" ", "T")}Z`);
  const near = 2 * wanted - shown(wanted);
  return near + wanted - shown(near); // Again, since the clocks may change in between.
}

for (const time of document.querySelectorAll("input[data-zone]")) {
  const day = time.form.querySelector("[type=date]");
  const hint = time.parentElement.appendChild(document.createElement("small"));
  const showOwnTime = () => {
    const typed = `${day.value}T${time.value}`;
    const at = momentIn(time.dataset.zone, typed);
    hint.hidden = Number.isNaN(at) || at === Date.parse(typed);
    hint.textContent = hint.hidden ? "" : `For you: ${writeTime(new Date(at), "short")}`;
  };
  time.form.addEventListener("input", showOwnTime);
  showOwnTime();
}
