// Builds elements, and brings the page's own up to date in place, so that a finger on a button, a
// scrolled list and half-typed text outlast a change. Text only ever becomes a text node.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Props
 */

const HANDLERS = /** @type {const} */ (["onclick", "onchange", "oninput"]);

/** @param {(Child | Child[])[]} children */
const nodes = (children) =>
  children.flat().flatMap((it) => (it ? [typeof it === "string" ? new Text(it) : it] : []));

/**
 * An element that has a `data-key` takes the place only of one with the same.
 * @param {string} selector A tag with any classes, such as `p.faint`.
 * @param {Props} props
 * @param {...(Child | Child[])} children
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.classList.add(...classes.filter(Boolean));
  element.append(...nodes(children));
  return element;
}

/**
 * Makes these an element's children.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const fresh = nodes(children);
  const keyOf = (/** @type {Node} */ node) => (node instanceof HTMLElement ? node.dataset.key : undefined);
  fresh.forEach((node, at) => {
    const isAlike = (/** @type {Node} */ it) => it.nodeName === node.nodeName && keyOf(it) === keyOf(node);
    const rest = [...parent.childNodes].slice(at, keyOf(node) === undefined ? at + 1 : undefined);
    const skipped = rest.findIndex(isAlike);
    if (skipped < 0) return parent.insertBefore(node, parent.childNodes[at] ?? null);
    rest.slice(0, skipped).forEach((it) => it.remove());
    return become(rest[skipped], node);
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild?.remove();
}

/** @param {Node} old @param {Node} fresh */
function become(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const gone = old.getAttributeNames().filter((name) => name !== "open" && !fresh.hasAttribute(name));
  gone.forEach((name) => old.removeAttribute(name));
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  HANDLERS.forEach((name) => Reflect.set(old, name, Reflect.get(fresh, name)));
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  fill(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement && old !== document.activeElement) old.value = chosen;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id What is in that field now. */
export const typedIn = (id) => /** @type {HTMLInputElement} */ (byId(id)).value.trim();

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string[]} things */
export const listed = (things) => new Intl.ListFormat("en-GB").format(things);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
