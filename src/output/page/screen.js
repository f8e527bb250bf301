/** From the view in the address to what one tab shows of it. */
import { answerView, groupingOf } from './answer.js';
import { viewOnClock } from './clocks.js';
import { chooseColours } from './colours.js';

/** @type {(groupings: import('./data.js').Grouping[], keys: string[]) => string[]} */
const keysIn = (groupings, keys) => keys.filter((key) => groupings.some(({ groups }) => groups.some((name) => name.key === key)));

/**
 * The address has the keys of all tabs and groupings, and its window may be on a clock that only the heap has.
 * @param {import('./data.js').Page} page
 * @param {import('./data.js').Plot} plot
 * @param {import('./view.js').View} whole
 * @param {import('./dom.js').Steering['go']} go
 * @returns {import('./dom.js').Steering}
 */
export function steeringFor(page, plot, whole, go) {
  const profile = plot.profiles[plot.profiles.length - 1];
  const start = new URLSearchParams(page.start);
  const own = profile.leakRule ? whole
    : { ...viewOnClock(page.heap, whole, profile.panel.clock), group: start.get('group') ?? 'none', sort: start.get('sort') ?? '', skip: 0 };
  const groupings = plot.profiles.map((one) => groupingOf(one, own));
  const style = page.look.log ? 'lines' : plot.styles ? own.style : 'area';
  const view = { ...own, style, hide: keysIn(groupings, whole.hide), only: keysIn(groupings, whole.only) };
  /** @type {(all: string[], mine: string[], changed?: string[]) => string[]} */
  const merged = (all, mine, changed) => (changed ? [...all.filter((key) => !mine.includes(key)), ...changed] : all);
  return {
    page, plot, profile, view,
    go: (change) => go({ ...('from' in change && page.heap && { clock: view.clock }), ...change,
      hide: merged(whole.hide, view.hide, change.hide), only: merged(whole.only, view.only, change.only) }),
  };
}

/**
 * How many of the bands that are hidden or isolated belong to another grouping.
 * @type {(steering: import('./dom.js').Steering, whole: import('./view.js').View) => number}
 */
export function dormantCount({ profile, view }, whole) {
  return keysIn(profile.groupings, [...whole.hide, ...whole.only]).length - view.hide.length - view.only.length;
}

/**
 * @param {import('./dom.js').Steering} steering
 * @param {Map<string, string>} given colours, by tab and key
 * @param {string} tab
 * @returns {import('./dom.js').Screen | null} null if the view holds nothing
 */
export function screenFor(steering, given, tab) {
  const { page, plot, view } = steering;
  const [answer, before] = [...plot.profiles].reverse().map((profile) => answerView(profile, view));
  if (!answer) return null;
  const colours = chooseColours(given, page.spare, tab, [...answer.bands, ...before?.bands ?? []].map(({ name }) => name.key));
  /** @param {string} key */
  const colourOf = (key) => colours.get(key) ?? 'var(--remainder)';
  const beside = before ? { ...steering, profile: plot.profiles[0], answer: before, colourOf, beside: null } : null;
  return { ...steering, answer, colourOf, beside };
}
