// Small pieces that every page is built from.

import { h } from "./dom.js";

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** With `once`, the second click of a double click is not taken for a second wish. */
export function button(label, act, { once, ...props } = {}) {
  const onclick = (event) => {
    if (!once || event.detail < 2) act();
  };
  return h("button", { type: "button", onclick, ...props }, label);
}

/** A form that is never sent: `onsubmit` gets its named values, and the form itself. */
export function form(props, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    props.onsubmit(Object.fromEntries(new FormData(event.target)), event.target);
  };
  return h("form", { ...props, onsubmit, novalidate: true }, children);
}

export const submit = (label, props) => h("button", { type: "submit", ...props }, label);

export const labelled = (label, control, props = {}) =>
  h("label.field", props, h("span", label), control);

export const input = (props) => h("input", { type: "text", autocomplete: "off", ...props });

export function select(options, props = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return h(
    "select",
    props,
    pairs.map(([value, text]) => h("option", { key: value, value }, text)),
  );
}

export function tick(label, checked, onchange, props = {}) {
  const changed = (event) => onchange(event.target.checked);
  return h(
    "label.tick",
    { key: props.key },
    h("input", { type: "checkbox", checked, onchange: changed }),
    h("span", label),
  );
}

/** A box to tick that is read with its form. */
export function checkbox(name, label) {
  return h("label.tick", { key: name }, h("input", { type: "checkbox", name }), h("span", label));
}

/** Big buttons of which one is chosen. Each option has a value, a label and perhaps a hint. */
export function oneOf(legend, name, options, chosen, onchoose) {
  const option = ({ value, label, hint }) => {
    const onchange = () => onchoose(value);
    return h(
      "label.option",
      { key: String(value) },
      h("input", { type: "radio", name, checked: value === chosen, onchange }),
      h("span", h("b", label), hint && h("small", hint)),
    );
  };
  return h(
    "fieldset.one-of",
    { key: legend },
    h("legend", legend),
    h("div.options", options.map(option)),
  );
}

export function filePicker(label, onfile, accept) {
  const onchange = async ({ target }) => {
    if (target.files[0]) await onfile(target.files[0]);
    target.value = "";
  };
  return h("label.file", h("input", { type: "file", accept, onchange }), h("span", label));
}

export function saveAs(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export const panel = (title, ...children) =>
  h("section.panel", { key: title }, h("h2", title), children);

/** A part of a dialog. */
export const part = (title, ...children) =>
  h("section.part", { key: title }, h("h3", title), children);
