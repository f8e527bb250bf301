/** A band has the colour that it has in the pictures. Any other's follows from its key and the view alone, so a reload changes none. */
import { REMAINDER } from './stack.js';

const LIKELY_COLOURS = 30;

/** @param {string} key */
const hashOf = (key) => [...key].reduce((hash, letter) => (hash * 31 + Number(letter.codePointAt(0))) % 1000003, 7);

/**
 * By kind and key.
 * @type {(page: import('./data.js').Page) => Map<string, string>}
 */
export function givenColours({ tabs }) {
  return new Map(tabs.flatMap(({ plots }) => plots).flatMap(({ kind, panels }) =>
    panels.flatMap((panel) => [...panel.fixed_colours, ...panel.bands]).flatMap(({ key, colour }) => (colour ? [[`${kind} ${key}`, colour]] : []))));
}

/**
 * @param {Map<string, string>} given by kind and key
 * @param {string[]} spare
 * @param {string} kind
 * @param {import('./run.js').Name[]} shown
 * @returns {Map<string, string>} by key
 */
export function chooseColours(given, spare, kind, shown) {
  const names = shown.filter(({ key, paint }) => key !== REMAINDER || paint).sort((one, other) => (one.key < other.key ? -1 : 1));
  const chosen = new Map(names.map(({ key, paint }) => [key, given.get(`${kind} ${key}`) ?? paint ?? '']));
  const used = new Set(chosen.values());
  for (const key of [...chosen.keys()].filter((one) => chosen.get(one) === '')) {
    const first = hashOf(key) % LIKELY_COLOURS;
    const order = [...spare.slice(first, LIKELY_COLOURS), ...spare.slice(0, first), ...spare.slice(LIKELY_COLOURS)];
    const colour = order.find((one) => !used.has(one)) ?? order[0];
    chosen.set(key, colour);
    used.add(colour);
  }
  return chosen;
}
