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

const thousands = new Intl.NumberFormat("en").format;

const counted = (count, noun, plural = `${noun}s`) => `${thousands(count)} ${count === 1 ? noun : plural}`;

const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;

const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);

function button(attributes, onClick, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", onClick);
  return element;
}
