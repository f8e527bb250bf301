/** What the reader has chosen, for all tabs at once. It is kept in the URL's fragment, so that it can be shared and Back undoes it. */

/**
 * @typedef {object} View
 * @property {string} tab
 * @property {string} run which of a tab's plots
 * @property {string} clock empty for the author's
 * @property {boolean} asked the window is the author's, which each run works out for itself
 * @property {number | null} from
 * @property {number | null} to
 * @property {string} group empty for the one that the plot opens with
 * @property {string} style
 * @property {string} sort empty for the usual order
 * @property {boolean} reverse
 * @property {boolean} unlimited the author's limits on the axes are lifted
 * @property {number} bands
 * @property {number} skip
 * @property {string[]} hide keys
 * @property {string[]} only keys
 * @property {string} band the key of the band or the holder that is selected
 * @property {number | null} census the wall time of the one whose stacks are shown
 * @property {string} frame the box that a tree is zoomed to
 * @property {string} search
 * @property {string} by the column that tables are sorted by, after a minus if in reverse
 */

export const STYLES = ['area', 'percent', 'lines', 'stream'];
export const SORTS = ['', 'size', 'change', 'growth', 'peak', 'stddev', 'name'];
export const USUAL_BANDS = 15;

/**
 * Whatever is missing or wrong gets its usual value.
 * @param {string} fragment without its #
 * @returns {View}
 */
export function parseView(fragment) {
  const given = new URLSearchParams(fragment);
  /** @param {string} name */
  const text = (name) => given.get(name) ?? '';
  /** @type {(name: string, allowed: string[]) => string} */
  const choice = (name, allowed) => allowed.find((value) => value === text(name)) ?? allowed[0];
  /** @param {string} name */
  const number = (name) => (/^\d{1,18}(\.\d+)?$/.test(text(name)) ? Number(text(name)) : null);
  return {
    tab: text('tab'), run: text('run'), clock: text('clock'), asked: given.has('asked'), from: number('from'), to: number('to'),
    group: text('group'), style: choice('style', STYLES), sort: choice('sort', SORTS), reverse: given.has('reverse'), unlimited: given.has('unlimited'),
    bands: Math.floor(number('bands') ?? USUAL_BANDS), skip: Math.floor(number('skip') ?? 0), hide: given.getAll('hide'), only: given.getAll('only'),
    band: text('band'), census: number('census'), frame: text('frame'), search: text('search'), by: text('by'),
  };
}

/** @type {(asked: import('./data.js').Asked) => View} */
export function firstView({ tab, style, sort, reverse, bands, skip, hide, only, from, to, last }) {
  return { ...parseView(''), tab, style, sort, reverse, bands, skip, hide, only, asked: from !== null || to !== null || last > 0 };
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
      if (one !== null && one !== '' && one !== false && !(name === 'skip' && one === 0)) {
        fragment.append(name, typeof one === 'string' ? one : plainNumber(Number(one)));
      }
    }
  }
  return fragment.toString();
}
