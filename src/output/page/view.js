/** What is on screen, kept in the URL's fragment so that it can be shared and Back undoes it. */

/**
 * @typedef {object} View
 * @property {string} tab
 * @property {string} clock
 * @property {string} group
 * @property {string} style
 * @property {string} sort empty for the usual order
 * @property {string} reverse empty, or 1
 * @property {number} bands
 * @property {number} skip
 * @property {number | null} from
 * @property {number | null} to
 * @property {string[]} hide keys
 * @property {string[]} only keys
 * @property {string} band the key of the one that is selected
 * @property {string} frame the path to the root of the flame graph
 * @property {string} search
 * @property {string} run which of a tab's plots
 * @property {string} by the column that tables are sorted by, after a minus if in reverse
 */

export const STYLES = ['area', 'percent', 'lines', 'stream'];
export const SORTS = ['', 'size', 'change', 'growth', 'peak', 'stddev', 'name'];
export const USUAL_BANDS = 15;

/**
 * Whatever is missing or wrong gets its usual value.
 * @param {string} fragment without its #
 * @param {import('./data.js').Page} page
 * @returns {View}
 */
export function parseView(fragment, { start, heap }) {
  const given = new URLSearchParams(fragment || start);
  /** @type {(name: string, allowed: string[]) => string} */
  const choice = (name, allowed) => allowed.find((value) => value === given.get(name)) ?? allowed[0];
  /** @param {string} name */
  const number = (name) => (/^\d{1,18}(\.\d+)?$/.test(given.get(name) ?? '') ? Number(given.get(name)) : null);
  const clock = choice('clock', heap?.clocks.map(({ name }) => name) ?? ['']);
  return {
    tab: given.get('tab') ?? '',
    clock,
    group: choice('group', heap?.groupings.map(({ name }) => name) ?? ['none']),
    style: choice('style', STYLES),
    sort: choice('sort', SORTS),
    reverse: choice('reverse', ['', '1']),
    bands: Math.floor(number('bands') ?? USUAL_BANDS),
    skip: Math.floor(number('skip') ?? 0),
    from: clock === 'census' ? null : number('from'),
    to: clock === 'census' ? null : number('to'),
    hide: given.getAll('hide'),
    only: given.getAll('only'),
    band: given.get('band') ?? '',
    frame: given.get('frame') ?? '',
    search: given.get('search') ?? '',
    run: given.get('run') ?? '',
    by: given.get('by') ?? '',
  };
}

/**
 * Without an exponent, which no option takes.
 * @param {number} number
 */
export function plainNumber(number) {
  return number.toFixed(9).replace(/\.?0+$/, '');
}

/** @param {View} view */
export function fragmentOf(view) {
  const fragment = new URLSearchParams();
  for (const [name, value] of Object.entries(view)) {
    for (const one of [value].flat()) {
      if (one !== null && one !== '' && !(name === 'skip' && one === 0)) {
        fragment.append(name, typeof one === 'number' ? plainNumber(one) : one);
      }
    }
  }
  return fragment.toString();
}
