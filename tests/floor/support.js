// What MDN's compatibility data says of the oldest browsers that the site supports.

import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { chrome: 87, safari_ios: 15 };

/** Whether either browser lacks a feature. One that needs a prefix or a flag counts as lacking. */
export function isTooNew(feature) {
  const support = feature?.__compat?.support;
  if (!support) return false;
  return Object.entries(FLOOR).some(([browser, oldest]) => ![support[browser]].flat().some((each) => covers(each, oldest)));
}

function covers({ version_added, version_removed, partial_implementation, prefix, alternative_name, flags }, oldest) {
  const number = (version) => parseFloat(String(version).replace("≤", ""));
  const wasMendedLater = partial_implementation && version_removed;
  if (prefix || alternative_name || flags || wasMendedLater) return false;
  return number(version_added) <= oldest && !(number(version_removed) <= oldest);
}

/** Every feature in a part of the data, down to a depth, grouped by name. */
export function byName(tree, depth, found = new Map()) {
  for (const [name, feature] of Object.entries(tree)) {
    if (name === "__compat") continue;
    if (feature.__compat) found.set(name, [...(found.get(name) ?? []), feature]);
    if (depth > 1) byName(feature, depth - 1, found);
  }
  return found;
}
