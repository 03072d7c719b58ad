// Rewrites each <time> in the viewer's zone. A tap on one shows it in the league's.
// This is not a module, so that it runs before the page is first painted and nothing moves.

(() => {
  const DAYS = "Sun Mon Tue Wed Thu Fri Sat".split(" ");
  const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  const times = document.getElementsByTagName("time");
  const written = new Map();
  let zoneNames;

  // The styles of gurgitate_site/templatetags/times.py.
  function write(at, style) {
    zoneNames ??= new Intl.DateTimeFormat(undefined, { timeZoneName: "short" });
    const zone = zoneNames.formatToParts(at).find(({ type }) => type === "timeZoneName").value;
    const hours = at.getHours();
    const clock = `${hours % 12 || 12}:${String(at.getMinutes()).padStart(2, "0")} ${hours < 12 ? "a.m." : "p.m."} ${zone}`;
    const day = `${at.getDate()} ${MONTHS[at.getMonth()]}`;
    const [weekday, date] = [DAYS[at.getDay()], `${day} ${at.getFullYear()}`];
    return { full: `${weekday} ${date}, ${clock}`, short: `${weekday} ${day}, ${clock}`, clock, date, day }[style];
  }

  window.writeTime = write;

  // Null where the viewer's clock reads the same as the league's.
  function forViewer({ dateTime, dataset: { style } }) {
    const key = style + dateTime;
    if (!written.has(key)) {
      const at = new Date(dateTime);
      const leagueAhead = Date.parse(`${dateTime.slice(0, 19)}Z`) - at;
      written.set(key, leagueAhead === -at.getTimezoneOffset() * 60_000 ? null : write(at, style));
    }
    return written.get(key);
  }

  // An observer hears the parser, htmx's swaps and its morphs alike, and always before a paint.
  const observer = new MutationObserver(() => {
    for (const time of times) {
      const text = time.dataset.style && forViewer(time);
      if (!text) continue;
      if (time.textContent !== text) time.textContent = text;
      if (!time.hasAttribute("tabindex") && !time.closest("a, button, label")) time.tabIndex = 0;
    }
    observer.takeRecords();
  });
  observer.observe(document, { childList: true, characterData: true, attributeFilter: ["datetime", "tabindex"], subtree: true });

  function showLeagueTime({ target, type, key }) {
    if (!target.matches?.("time[tabindex]") || (type === "keydown" && key !== "Enter")) return;
    document.dispatchEvent(new CustomEvent("note", { detail: { text: target.title } }));
  }
  document.addEventListener("click", showLeagueTime);
  document.addEventListener("keydown", showLeagueTime);
})();
