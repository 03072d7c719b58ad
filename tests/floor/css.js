// Finds the CSS that is too new, unless a fallback comes before it or @supports tests for it.

import { generate, parse, walk } from "css-tree";
import { byName, isTooNew, mdn } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = mdn.css;
const FUNCTIONS = byName(types, 3);
const UNIT_FAMILIES = [
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^sv/, types.length.viewport_percentage_units_small],
  [/^cq/, types.length.container_query_length_units],
];

/** Each feature that a node uses, as its name and MDN's entry for it. */
function* featuresOf(node, { rule, atrule, declaration }) {
  switch (node.type) {
    case "Atrule":
      yield [`@${node.name}`, atRules[node.name]];
      if (rule) yield ["nesting", selectors.nesting];
      break;
    case "Rule":
      if (rule) yield ["nesting", selectors.nesting];
      break;
    case "Raw": // What the parser cannot read is most often a nested rule.
      if (node.value.includes("{")) yield ["nesting", selectors.nesting];
      break;
    case "FeatureRange":
      yield ["range query", atRules.media.range_syntax];
      break;
    case "Feature":
      yield [node.name, atRules.media[node.name]];
      break;
    case "PseudoElementSelector":
      yield [`::${node.name}`, selectors[node.name]];
      break;
    case "PseudoClassSelector":
      yield [`:${node.name}`, selectors[node.name]];
      if (node.name === "not" && !isOneSimpleSelector(node.children.first)) yield [":not() of several", selectors.not.selector_list];
      if (node.children?.first?.selector) yield [`:${node.name}(of)`, selectors[node.name].of_syntax];
      break;
    case "Declaration":
      yield [node.property, rule || atrule?.name === "supports" ? properties[node.property] : atRules[atrule?.name]?.[node.property]];
      if (node.property === "text-decoration" && node.value.children?.size > 1) {
        yield ["text-decoration of several parts", properties["text-decoration"]["includes_color-and-style"]];
      }
      break;
    case "Identifier": {
      const property = properties[declaration?.property];
      if (!property) break;
      const name = `${declaration.property}: ${node.name}`;
      if (!["start", "end"].includes(node.name)) yield [name, property[node.name]];
      // A grid has always taken these two. MDN's entry for align-self says when a flexbox did.
      else if (isFlexbox(rule) && !name.startsWith("justify-items")) yield [name, properties["align-self"][node.name]];
      break;
    }
    case "Function": {
      const namesakes = FUNCTIONS.get(node.name) ?? [];
      if (namesakes.every(isTooNew)) yield [`${node.name}()`, namesakes[0]];
      break;
    }
    case "Dimension":
      yield [node.unit, types.length[node.unit] ?? UNIT_FAMILIES.find(([start]) => start.test(node.unit))?.[1]];
  }
}

const isFlexbox = (rule) => rule?.block.children.some((each) => /^display:(inline-)?flex$/.test(generate(each)));
const isOneSimpleSelector = (list) => list.children.size === 1 && list.children.first.children.size === 1;

// A value with var() in it is never dropped, so the browser does not go back to the one before.
function hasFallback(declaration, rule) {
  if (!declaration || !rule || /^--|var\(/.test(generate(declaration))) return false;
  const all = rule.block.children.toArray();
  const names = [declaration.property, `-webkit-${declaration.property}`];
  return all.slice(0, all.indexOf(declaration)).some((earlier) => names.includes(earlier.property));
}

export function tooNewInCss(source) {
  const found = [];
  const tested = []; // For each @supports around the node, the features that it asks about.
  const isSupports = (node) => node.type === "Atrule" && node.name === "supports";
  walk(parse(source, { positions: true, parseCustomProperty: true }), {
    enter(node) {
      if (isSupports(node)) tested.push(new Set());
      const declaration = node.type === "Declaration" ? node : this.declaration;
      for (const [name, feature] of featuresOf(node, this)) {
        if (!isTooNew(feature)) continue;
        if (this.atrulePrelude && isSupports(this.atrule)) tested.at(-1).add(name);
        else if (!isTestedFor(name, tested) && !hasFallback(declaration, this.rule)) {
          found.push({ name, line: node.loc.start.line });
        }
      }
    },
    leave: (node) => void (isSupports(node) && tested.pop()),
  });
  return found;
}

// A browser that has :has() also takes any selector in :not().
const isTestedFor = (name, tested) => tested.some((names) => names.has(name) || (names.has(":has") && name.startsWith(":not")));
