// Brings the frame on the page into line with a new one, touching only what differs.
// A card changes a twentieth of a frame. Idiomorph, which does the site's other swaps, indexes all
// of it each time, and that alone would take a third of what a card may cost a spectator.

// An element with an id is the same element only if the id is, so a new id restarts its animation.
function counterpart(node, from) {
  if (!node.id) return from && !from.id && from.nodeName === node.nodeName ? from : null;
  while (from && (from.id !== node.id || from.nodeName !== node.nodeName)) from = from.nextSibling;
  return from;
}

function patchChildren(shown, next) {
  let at = shown.firstChild;
  const removeUpTo = (end) => {
    while (at !== end) {
      const gone = at;
      at = at.nextSibling;
      gone.remove();
    }
  };
  for (const node of [...next.childNodes]) {
    const same = counterpart(node, at);
    if (!same) shown.insertBefore(node, at);
    else {
      removeUpTo(same);
      patchNode(same, node);
      at = same.nextSibling;
    }
  }
  removeUpTo(null);
}

function patchNode(shown, next) {
  if (shown.classList?.contains("covered")) next.classList.add("covered"); // sheet.js decides this.
  if (shown.isEqualNode(next)) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = next.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) if (!next.hasAttribute(name)) shown.removeAttribute(name);
  for (const name of next.getAttributeNames()) {
    if (shown.getAttribute(name) !== next.getAttribute(name)) shown.setAttribute(name, next.getAttribute(name));
  }
  patchChildren(shown, next);
}

export function patch(shown, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchNode(shown, template.content.firstElementChild);
}
