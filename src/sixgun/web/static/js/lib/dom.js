// Pages are drawn whole from the view, and patched in place, so that focus and typed text outlast
// a push. Text only ever becomes text nodes, so no name can become markup.

/**
 * @typedef {object} Special Props that are not attributes.
 * @property {string | number} [key] Tells siblings apart when they move.
 * @property {keyof typeof ENTRANCES} [enters] How it comes in, when a push brings it.
 * @property {Record<string, string | number>} [style]
 * @property {(element: Element) => void} [created] Called once, when it is on the page.
 * @typedef {Special & Record<string, unknown>} Props
 * @typedef {{ tag: string, props: Props, children: Placed[], text?: string }} Tag
 * @typedef {Tag & { id: string }} Placed
 * @typedef {Tag | string | number | boolean | null | undefined} Leaf
 * @typedef {Leaf | { flat: unknown, length: number }} Child A leaf, or lists of them to any depth.
 */

const SVG = "http://www.w3.org/2000/svg";
const SPECIAL = new Set(["key", "enters", "created"]);
const LONGEST_ENTRANCE = 3000;
const ENTRANCES = {
  line: { frames: { opacity: [0, 1], transform: ["translateY(6px)", "none"] }, apart: 350 },
  shot: { frames: { opacity: [0, 1] }, apart: 350 },
  die: { frames: { opacity: [0, 1], transform: ["scale(0.4)", "none"] }, apart: 250 },
};

/** @type {WeakMap<Node, Placed>} */
const drawnAs = new WeakMap();
/** @type {WeakSet<object>} */
const tags = new WeakSet();

/**
 * `h("button.primary", { onclick }, "Draw!")`. The props may be left out.
 * @param {string} selector
 * @param {(Props | Child)[]} rest
 * @returns {Tag}
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const given = isProps(rest[0]) ? /** @type {Props} */ (rest.shift()) : {};
  const names = [...classes, given.class].flat().filter(Boolean).join(" ");
  const made = { tag, props: { ...given, class: names || null }, children: placed(rest) };
  tags.add(made);
  return made;
}

/** @param {unknown} first */
const isProps = (first) => first instanceof Object && !Array.isArray(first) && !tags.has(first);

/**
 * What is left out keeps its place, so that its neighbours are not mistaken for it.
 * @param {unknown[]} children
 */
function placed(children) {
  /** @type {Map<string, Placed>} */
  const nodes = new Map();
  /** @type {(child: unknown, place: string) => void} */
  const add = (child, place) => {
    if (Array.isArray(child)) {
      for (const [n, each] of child.entries()) add(each, `${place}.${n}`);
    } else if (child || child === 0) {
      const text = { tag: "#text", props: {}, children: [], text: String(child) };
      const node = /** @type {Tag} */ (child instanceof Object ? child : text);
      const keyed = `${node.tag}=${node.props.key}`;
      const id = node.props.key === undefined || nodes.has(keyed) ? node.tag + place : keyed;
      nodes.set(id, { ...node, id });
    }
  };
  add(children, "");
  return [...nodes.values()];
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {Element} root
 * @param {Child} children
 */
export function render(root, children, { animate = false, inTurn = true } = {}) {
  const focused = document.activeElement;
  /** @type {Element[]} */
  const created = [];
  patchChildren(root, placed([children]), created);
  // An element that is moved among its siblings loses the focus.
  if (focused instanceof HTMLElement && focused.isConnected && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
  for (const element of created) drawnAs.get(element)?.props.created?.(element);
  if (animate && !prefersStillness()) enter(created, inTurn);
}

/**
 * @param {Element} parent
 * @param {Placed[]} nodes
 * @param {Element[]} created
 */
function patchChildren(parent, nodes, created) {
  const old = new Map([...parent.childNodes].map((child) => [drawnAs.get(child)?.id, child]));
  const wanted = new Set(nodes.map(({ id }) => id));
  for (const [id, child] of old) if (!id || !wanted.has(id)) child.remove();
  nodes.forEach((node, place) => {
    const child = old.get(node.id) ?? create(node, parent, created);
    const there = parent.childNodes[place] ?? null;
    if (there !== child) parent.insertBefore(child, there);
    const before = drawnAs.get(child)?.props ?? {};
    drawnAs.set(child, node);
    if (child instanceof Element) {
      patchChildren(child, node.children, created);
      patchProps(child, before, node.props);
    } else if (child.nodeValue !== node.text) child.nodeValue = node.text ?? "";
  });
}

/**
 * @param {Tag} node
 * @param {Element} parent
 * @param {Element[]} created
 */
function create({ tag }, parent, created) {
  if (tag === "#text") return document.createTextNode("");
  const drawing = tag === "svg" || parent.namespaceURI === SVG;
  const element = drawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
  created.push(element);
  return element;
}

/**
 * @param {Element} element
 * @param {Props} before
 * @param {Props} props
 */
function patchProps(element, before, props) {
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (name === "checked") Object.assign(element, { checked: Boolean(value) });
    else if (value === before[name] || SPECIAL.has(name)) continue;
    else if (name === "style") setStyle(element, before.style ?? {}, props.style ?? {});
    else if (name === "value") setValue(element, before.value, value);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * The page's security policy forbids the `style` attribute, but not this.
 * @param {Element} element
 * @param {Record<string, string | number>} before
 * @param {Record<string, string | number>} now
 */
function setStyle(element, before, now) {
  const { style } = /** @type {HTMLElement} */ (element);
  for (const name of Object.keys({ ...before, ...now })) {
    if (now[name] !== before[name]) style.setProperty(name, String(now[name] ?? ""));
  }
}

/**
 * What someone is in the middle of typing outranks what a push brings.
 * @param {Element} element
 * @param {unknown} before
 * @param {unknown} value
 */
function setValue(element, before, value) {
  const box = /** @type {HTMLInputElement} */ (element);
  const typing = box === document.activeElement && box.matches("input, textarea");
  if (!typing || box.value === String(before ?? "")) box.value = String(value ?? "");
}

/**
 * Only what is new comes in.
 * @param {Element[]} created
 * @param {boolean} inTurn One after another, or else all at once.
 */
function enter(created, inTurn) {
  for (const [kind, { frames, apart }] of Object.entries(ENTRANCES)) {
    const elements = created.filter((element) => drawnAs.get(element)?.props.enters === kind);
    const gap = inTurn ? Math.min(apart, LONGEST_ENTRANCE / elements.length) : 0;
    elements.forEach((element, n) => {
      element.animate(frames, { duration: 300, delay: n * gap, fill: "backwards" });
    });
  }
}

/** @param {string} selector */
export function focusOn(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) element.focus();
}
