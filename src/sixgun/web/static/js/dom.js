// Pages are drawn whole from the view, and patched in place so that focus and half-typed dice
// survive a push. Text only ever becomes text nodes, so no name can become markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked"]);
const MOST_DELAY = 4000;

const ENTRANCES = {
  passage: { frames: { opacity: [0, 1], translate: ["0 6px", "0 0"] }, apart: 450 },
  arrow: { frames: { opacity: [0, 1] }, apart: 700 },
  die: { frames: { opacity: [0, 1], scale: [0.4, 1] }, apart: 250 },
};

/** `h("button.primary", { onclick }, "Draw!")`. The props may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const first = rest[0];
  const given = first?.constructor === Object && !first.tag ? rest.shift() : {};
  const { key, enters, ...props } = given;
  const names = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, key, enters, props: { ...props, class: names || null }, children: tidy(rest) };
}

/** What is left out keeps its place, so that its neighbours are not mistaken for it. */
function tidy(children) {
  const nodes = [];
  const add = (child, place) => {
    if (Array.isArray(child)) child.forEach((each, n) => add(each, `${place}.${n}`));
    else if (child || child === 0) {
      const node = child.tag ? child : { tag: "#text", text: String(child) };
      nodes.push({ ...node, id: `${node.tag}:${node.key === undefined ? place : `=${node.key}`}` });
    }
  };
  add(children, "");
  return nodes;
}

export function render(root, children, { animate = false } = {}) {
  const entering = [];
  patchChildren(root, tidy([children]), entering);
  if (animate && !matchMedia("(prefers-reduced-motion: reduce)").matches) enter(entering);
}

function patchChildren(parent, nodes, entering) {
  const old = new Map([...parent.childNodes].map((element) => [element.drawn?.id, element]));
  const wanted = new Set(nodes.map((node) => node.id));
  for (const element of [...parent.childNodes]) {
    if (!wanted.has(element.drawn?.id)) element.remove();
  }
  nodes.forEach((node, place) => {
    const element = old.get(node.id) ?? create(node, parent, entering);
    old.delete(node.id);
    if (parent.childNodes[place] !== element) {
      parent.insertBefore(element, parent.childNodes[place] ?? null);
    }
    patch(element, node, entering);
  });
}

function create(node, parent, entering) {
  if (node.tag === "#text") return document.createTextNode("");
  const drawing = node.tag === "svg" || parent.namespaceURI === SVG;
  const element = drawing
    ? document.createElementNS(SVG, node.tag)
    : document.createElement(node.tag);
  if (node.enters) entering.push([node.enters, element]);
  return element;
}

function patch(element, node, entering) {
  const before = element.drawn?.props ?? {};
  element.drawn = node;
  if (node.tag === "#text") {
    if (element.data !== node.text) element.data = node.text;
    return;
  }
  patchChildren(element, node.children, entering);
  for (const name of Object.keys({ ...before, ...node.props })) {
    const value = node.props[name];
    if (name.startsWith("on")) element[name] = value;
    else if (name === "checked") element.checked = Boolean(value);
    else if (value === before[name]) continue;
    else if (PROPERTIES.has(name)) element[name] = value ?? "";
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
}

/** Only what is new comes in, one after another. */
function enter(entering) {
  for (const [kind, { frames, apart }] of Object.entries(ENTRANCES)) {
    const elements = entering.filter(([each]) => each === kind).map(([, element]) => element);
    const gap = Math.min(apart, MOST_DELAY / elements.length);
    elements.forEach((element, n) => {
      element.animate(frames, { duration: 300, delay: n * gap, fill: "backwards" });
    });
  }
}
