// Reloads the page, and says why, when its visitor's access changes or its subject is deleted.

const page = document.querySelector("meta[name=access]");
const REASON = "reason for loading afresh";
const SLOW_LINK = 30_000;
let leavingUntil = 0;

const leave = () => (leavingUntil = Date.now() + SLOW_LINK);
const isLeaving = () => Date.now() < leavingUntil;

// The big screen is the same for all who may watch, and loading it again would end full screen.
export const madeFor = document.querySelector(".screen") ? undefined : page?.content;

// Do not reload over a form's own response, since deleting or signing out changes access too.
addEventListener("submit", ({ defaultPrevented, target }) => {
  if (!defaultPrevented && target.getAttribute("method") === "post") leave();
});
addEventListener("pageshow", () => (leavingUntil = 0));

const ask = (url) => fetch(url, { method: "HEAD", headers: { "HX-Request": "true" } });

function whatChanged(answer) {
  const [was, now] = [page.content, answer.headers.get("X-Access")].map((text) => JSON.parse(text));
  const { league } = page.dataset;
  if (was.account && !now.account) return "You have been signed out.";
  if (was.account !== now.account) return "You have signed in since this page was opened.";
  if (answer.status === 404) return ""; // The page that replaces this one says why.
  if (was.role !== now.role) return now.role ? `Your role in ${league} is now ${now.role}.` : `You are no longer a member of ${league}.`;
  return now.archived ? `${league} has just been archived.` : `${league} has been brought back from the archive.`;
}

async function whereToGo() {
  const here = location.pathname + location.search;
  const answer = await ask(here);
  if (answer.status === 404) {
    const home = await ask(page.dataset.home);
    const subject = document.querySelector(".contest h1")?.textContent ?? "What you had open";
    if (home.ok) return { url: page.dataset.home, reason: `${subject} has been deleted.` };
    return home.status === 404 && { url: here, reason: whatChanged(home) };
  }
  const saysAccess = answer.ok || [401, 403].includes(answer.status);
  return madeFor && saysAccess && answer.headers.get("X-Access") !== madeFor && { url: here, reason: whatChanged(answer) };
}

// Reloads if access has changed, and resolves to the reason. Does nothing if the site is unreachable.
export async function checkAccess() {
  const next = page && !isLeaving() && (await whereToGo().catch(() => null));
  if (!next || isLeaving()) return "";
  if (navigator.cookieEnabled) sessionStorage.setItem(REASON, next.reason);
  location.replace(next.url);
  leave();
  return next.reason;
}

// Only after a read: a form that was just accepted may hold more that is not yet saved.
document.addEventListener("htmx:afterRequest", ({ detail: { successful, requestConfig, xhr } }) => {
  if (successful && madeFor && requestConfig.verb === "get" && xhr.getResponseHeader("X-Access") !== madeFor) checkAccess();
});

function showReason() {
  const reason = sessionStorage.getItem(REASON);
  if (!reason) return;
  sessionStorage.removeItem(REASON);
  const note = Object.assign(document.createElement("p"), { className: "note", textContent: reason });
  note.setAttribute("role", "alert");
  document.getElementById("main")?.prepend(note);
}

// A browser that blocks cookies blocks storage too, and throws.
if (navigator.cookieEnabled) showReason();
