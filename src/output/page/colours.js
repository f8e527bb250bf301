/** A band has the colour that it has in the pictures. Any other's follows from its key and the view alone, so a reload changes none. */
import { REMAINDER } from './answer.js';

const LIKELY_COLOURS = 30;

/** @param {string} key */
const hashOf = (key) => [...key].reduce((hash, letter) => (hash * 31 + Number(letter.codePointAt(0))) % 1000003, 7);

/** @type {(page: import('./data.js').Page) => Map<string, string>} */
export function givenColours({ tabs }) {
  const panels = tabs.flatMap(({ name, plots }) => plots.flatMap((plot) => plot.panels.map((panel) => ({ name, panel }))));
  return new Map(panels.flatMap(({ name, panel }) => panel.bands.flatMap(({ key, colour }) => (colour ? [[`${name} ${key}`, colour]] : []))));
}

/**
 * @param {Map<string, string>} given by tab and key
 * @param {string[]} spare
 * @param {string} tab
 * @param {string[]} shown keys
 * @returns {Map<string, string>} by key
 */
export function chooseColours(given, spare, tab, shown) {
  const keys = [...new Set(shown)].filter((key) => key !== REMAINDER).sort();
  const chosen = new Map(keys.map((key) => [key, given.get(`${tab} ${key}`) ?? '']));
  const used = new Set(chosen.values());
  for (const key of keys.filter((one) => chosen.get(one) === '')) {
    const first = hashOf(key) % LIKELY_COLOURS;
    const order = [...spare.slice(first, LIKELY_COLOURS), ...spare.slice(0, first), ...spare.slice(LIKELY_COLOURS)];
    const colour = order.find((one) => !used.has(one)) ?? order[0];
    chosen.set(key, colour);
    used.add(colour);
  }
  return chosen;
}
