// Small pieces that every page is built from.

import { h } from "./dom.js";

/** @import { Child, Props } from "./dom.js" */

/**
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Props} [props]
 */
export function button(label, act, props) {
  return h("button", { type: "button", onclick: () => void act(), ...props }, label);
}

/**
 * A form that the browser never sends. Enter, or its `submit` button, calls `onsubmit`.
 * @param {Props & { onsubmit: () => unknown }} props
 * @param {Child[]} children
 */
export function form(props, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    props.onsubmit();
  };
  return h("form", { ...props, onsubmit, novalidate: true }, children);
}

/** @type {(label: Child, props?: Props) => Child} */
export const submit = (label, props) => h("button", { type: "submit", ...props }, label);

/** @type {(label: Child, control: Child, props?: Props) => Child} */
export const labelled = (label, control, props = {}) =>
  h("label.field", props, h("span", label), control);

/** @type {(props?: Props) => Child} */
export const input = (props) => h("input", { type: "text", autocomplete: "off", ...props });

/**
 * A handler for `onchange` or `oninput` that is given the box's text.
 * @param {(text: string) => unknown} act
 * @returns {(event: { target: HTMLInputElement }) => void}
 */
export const withText = (act) => (event) => void act(event.target.value);

/**
 * @param {(string | string[])[]} options Each is a value, or a value and its words.
 * @param {Props} [props]
 */
export function select(options, props = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return h(
    "select",
    props,
    pairs.map(([value, text]) => h("option", { key: value, value }, text)),
  );
}

/**
 * Words to suggest in the box whose `list` is this id.
 * @param {string} id
 * @param {string[]} words
 */
export const suggestions = (id, words) =>
  h(
    "datalist",
    { id },
    words.map((value) => h("option", { value })),
  );

/**
 * @param {Child} label
 * @param {boolean | null | undefined} checked
 * @param {(on: boolean) => unknown} onchange
 * @param {Props} [props]
 */
export function tick(label, checked, onchange, { key, ...props } = {}) {
  /** @param {{ target: HTMLInputElement }} event */
  const changed = ({ target }) => void onchange(target.checked);
  const box = h("input", { type: "checkbox", checked, onchange: changed, ...props });
  return h("label.tick", { key }, box, h("span", label));
}

/**
 * Big buttons of which one is chosen.
 * @template Value
 * @param {string} legend
 * @param {string} name
 * @param {{ value: Value, label: Child, hint?: Child, figure?: Child }[]} options
 * @param {Value | null | undefined} chosen
 * @param {(value: Value) => unknown} onchoose
 * @param {Props} [props]
 */
export function oneOf(legend, name, options, chosen, onchoose, props) {
  const radios = options.map(({ value, label, hint, figure }) =>
    h(
      "label.option",
      { key: String(value) },
      h("input", {
        type: "radio",
        name,
        checked: value === chosen,
        onchange: () => onchoose(value),
      }),
      h("span", h("b", label), figure && h("strong", figure), hint && h("small", hint)),
    ),
  );
  return h(
    "fieldset.one-of",
    { key: legend, ...props },
    h("legend", legend),
    h("div.options", radios),
  );
}

/**
 * @param {string} label
 * @param {(file: File) => unknown} onfile
 * @param {string} [accept] Media types only: iOS greys out files that it knows only by their ending.
 */
export function filePicker(label, onfile, accept) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = async ({ target }) => {
    if (target.files?.[0]) await onfile(target.files[0]);
    target.value = "";
  };
  return h("label.file", h("input", { type: "file", accept, onchange }), h("span", label));
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function saveAs(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

/** @type {(title: string, ...children: Child[]) => Child} */
export const panel = (title, ...children) =>
  h("section.panel", { key: title }, h("h2", title), children);

/**
 * A part of a dialog.
 * @type {(title: string, ...children: Child[]) => Child}
 */
export const part = (title, ...children) =>
  h("section.part", { key: title }, h("h3", title), children);

/**
 * A part of a dialog that is folded away until it is wanted.
 * @type {(title: string, ...children: Child[]) => Child}
 */
export const folded = (title, ...children) =>
  h("details.part", { key: title }, h("summary", title), children);

/** @param {Child[]} headers */
export function tableHead(headers) {
  const cells = headers.map((text) => (text ? h("th", { scope: "col" }, text) : h("td")));
  return headers.some(Boolean) && h("thead", h("tr", cells));
}

/**
 * A table in which the first cell of each row is its heading.
 * @param {Child[]} headers
 * @param {Child[][]} rows
 * @param {Props & { caption?: Child }} [props]
 */
export function table(headers, rows, { caption, ...props } = {}) {
  const body = rows.map(([first, ...others]) => {
    const cells = others.map((cell) => h("td", cell));
    return h("tr", h("th", { scope: "row" }, first), cells);
  });
  return h("table", props, caption && h("caption", caption), tableHead(headers), h("tbody", body));
}
