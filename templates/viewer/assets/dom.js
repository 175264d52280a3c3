// Making elements. Strings only ever become text nodes and attribute values, never markup.
"use strict";

const ui = (name) => document.getElementById(`_${name}`);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter(Boolean));
  return element;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);

/** A task id is `task_<domain>__<scene>__<name>`. */
const taskName = (task) => task.split("__").at(-1);

const sceneName = (task) => task.split("__").at(-2) ?? "";

function verdictBadge(verdict) {
  const words = { right: "✓ Right", wrong: "✕ Wrong", missing: "No reply" };
  return html("span", { class: `verdict ${verdict} spoiler` }, words[verdict]);
}
