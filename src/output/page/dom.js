/** Builds elements. Text from a log only ever becomes a text node. */

/**
 * @typedef {Node | string | false | undefined} Child
 *
 * @typedef {object} Steering A tab's plot, and how to change what is seen of it.
 * @property {import('./data.js').Page} page
 * @property {import('./data.js').Plot} plot
 * @property {import('./data.js').Profile} profile
 * @property {import('./view.js').View} view as it applies to that profile
 * @property {(change: Partial<import('./view.js').View>) => void} go
 *
 * @typedef {Steering & { answer: import('./answer.js').Answer, colourOf: (key: string) => string, beside: Screen | null }} Screen
 * What every part of a chart draws from. `beside` is the baseline's.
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

/** @type {(holder: Element, children: Child[]) => void} */
export function fill(holder, children) {
  holder.replaceChildren(...element('div', {}, ...children).childNodes);
}

/** @param {() => void} draw */
export function keepingFocus(draw) {
  const id = document.activeElement?.id;
  draw();
  if (id && document.activeElement?.id !== id) (document.getElementById(id) ?? document.getElementById('chart'))?.focus({ preventScroll: true });
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
