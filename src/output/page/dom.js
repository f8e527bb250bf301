/** Builds elements. Text from a log only ever becomes a text node. */

/**
 * @typedef {Node | string | false | undefined} Child
 *
 * @typedef {object} Screen What every part of the page draws from.
 * @property {import('./data.js').Profile} profile
 * @property {import('./view.js').View} view
 * @property {import('./answer.js').Answer} answer
 * @property {(key: string) => string} colourOf
 * @property {(change: Partial<import('./view.js').View>) => void} go
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...Child} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @param {string} id by which it gets the focus back when the page is drawn anew
 * @param {() => void} action
 * @param {...Child} children
 */
export function button(id, action, ...children) {
  const made = element('button', { type: 'button', id }, ...children);
  made.addEventListener('click', action);
  return made;
}

/** @param {string} colour */
export function swatch(colour) {
  const made = element('span', { class: 'swatch' });
  made.style.background = colour;
  return made;
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
