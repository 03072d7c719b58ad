// Finds the JavaScript that is too new, unless the same file tests for it.
// Nothing says what type a value has, so a member is too new when it is so on every type that has it.

import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { tooNewInCss } from "./css.js";
import { byName, isTooNew, mdn } from "./support.js";

const SYNTAX = 2021; // The last edition that both browsers read whole, but for look-behind.
const TYPES = { ...mdn.api, ...mdn.javascript.builtins };
const MEMBERS = Object.values(TYPES).reduce((found, type) => byName(type, 1, found), new Map());
const TAKES_A_SELECTOR = ["closest", "matches", "querySelector", "querySelectorAll"];
const HOLDS_OUR_NAMES = ["dataset", "detail", "elements", "htmx"];

const nameOf = (node) => node.name ?? node.property?.name;
const isStyle = (node) => nameOf(node) === "style" || node.callee?.name === "getComputedStyle";

function memberFeatures({ object, property }) {
  if (HOLDS_OUR_NAMES.includes(nameOf(object)) || isStyle(object)) return [];
  const type = TYPES[object.name];
  const exact = type?.[`${property.name}_static`] ?? type?.[property.name];
  return exact ? [exact] : (MEMBERS.get(property.name) ?? []);
}

/** Whether the code asks if this is there, as in `if (a.b)`, `a.b?.()`, `!a.b` or `a.b && c`. */
function isTest(node, ancestors) {
  const parent = ancestors.filter((each) => each.type !== "ChainExpression").at(-2);
  const is = (part) => node === (part?.type === "ChainExpression" ? part.expression : part);
  if (parent.type === "UnaryExpression") return ["!", "typeof"].includes(parent.operator);
  if (parent.type === "LogicalExpression") return is(parent.left);
  return is(parent.test) || (parent.optional && is(parent.object ?? parent.callee));
}

export function tooNewInScript(source) {
  let tree;
  try {
    tree = parse(source, { ecmaVersion: SYNTAX, sourceType: "module", locations: true });
  } catch (error) {
    return [{ name: `syntax after ES${SYNTAX}`, line: error.loc.line }];
  }
  const found = [];
  const excused = new Set(); // Names that the file tests for, or gives to things of its own.
  const use = (name, features, node, ancestors) => {
    if (isTest(node, ancestors)) excused.add(name);
    if (features.length && features.every(isTooNew)) found.push({ name, line: node.loc.start.line });
  };
  ancestor(tree, {
    Identifier: (node, ancestors) => use(node.name, [TYPES[node.name] ?? mdn.api.Window[node.name]], node, ancestors),
    MemberExpression: (node, ancestors) => node.computed || use(node.property.name, memberFeatures(node), node, ancestors),
    VariablePattern: (node) => excused.add(node.name),
    Property: (node) => excused.add(node.key.name),
    BinaryExpression: (node) => node.operator === "in" && excused.add(node.left.value),
    Literal(node, ancestors) {
      if (/\(\?<[=!]/.test(node.regex?.pattern)) {
        use("look-behind", [mdn.javascript.regular_expressions.lookbehind_assertion], node, ancestors);
      }
    },
    CallExpression({ callee, arguments: [first], loc }) {
      if (!TAKES_A_SELECTOR.includes(nameOf(callee)) || typeof first?.value !== "string") return;
      found.push(...tooNewInCss(`${first.value} {}`).map(({ name }) => ({ name, line: loc.start.line })));
    },
  });
  return found.filter(({ name }) => !excused.has(name));
}
