/** Builds elements. Text from a log only ever becomes a text node. */

/** @typedef {Node | string | false | undefined | null} Child */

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

/**
 * A long name may break after a dot, a slash or an underscore, rather than in the middle of a word.
 * @type {(name: string) => Child[]}
 */
export const breakable = (name) => name.split(/(?<=[./_,])(?=[^./_,\d\s])/).flatMap((piece, i) => (i > 0 ? [element('wbr', {}), piece] : [piece]));

/** @type {(holder: Element, children: Child[]) => void} */
export function fill(holder, children) {
  holder.replaceChildren(...element('div', {}, ...children).childNodes);
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
