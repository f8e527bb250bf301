/** Every band of the heap's view, in a table that can be searched and sorted. */
import { button, element } from './dom.js';
import { isGrowing } from './growth.js';
import { showChange, showCounted, showRate, showValue } from './notation.js';
import { linearScale } from './plot.js';
import { compareGrowth, compareNames } from './rank.js';

/** @typedef {import('./rank.js').Series} Row */

export const PAGE_ROWS = 40;
const MAX_ISOLATED = 200;

/**
 * What grew until it was freed at the end has risen, though it ends where it began.
 * @param {Row} series
 */
function riseOf(series) {
  const rise = series.peak - series.values[0];
  return (isGrowing(series) || series.growth?.trend === 'rose-and-fell') && series.change < rise / 2 ? { bytes: rise, freed: true } : { bytes: series.change, freed: false };
}

/** @type {(profile: import('./data.js').Profile, series: Row) => string} */
export const showRise = (profile, series) => showChange(profile, riseOf(series).bytes) + (riseOf(series).freed ? ', freed' : '');

/** @type {Record<string, (left: Row, right: Row) => number>} */
const COLUMNS = {
  band: compareNames,
  peak: (left, right) => right.peak - left.peak,
  mean: (left, right) => right.mean - left.mean,
  change: (left, right) => riseOf(right).bytes - riseOf(left).bytes,
  growth: compareGrowth,
};

/**
 * Scaled to its own peak, which it keeps however few points it has.
 * @type {(times: number[], series: Row, colour: string, points: number) => SVGSVGElement}
 */
export function sparkline(times, { values, peak }, colour, points) {
  const x = linearScale([times[0], times[times.length - 1]], [0, points]);
  /** @type {Map<number, number>} */
  const highest = new Map();
  times.forEach((time, i) => {
    const column = Math.round(x(time));
    highest.set(column, Math.max(highest.get(column) ?? 0, values[i]));
  });
  const area = d3.area().y0(100).y1(([, value]) => 100 - (100 * value) / Math.max(peak, 1));
  const svg = d3.create('svg').attr('class', 'sparkline').attr('viewBox', `0 0 ${points} 100`)
    .attr('preserveAspectRatio', 'none').attr('aria-hidden', 'true');
  svg.append('path').attr('d', area([...highest]) ?? '').style('fill', colour);
  return /** @type {SVGSVGElement} */ (svg.node());
}

/** @type {(screen: import('./dom.js').Screen, series: Row, index: number) => HTMLElement} */
function tableRow({ profile, view, answer, colourOf, go }, series, index) {
  const { key, title, detail } = series.name;
  const growth = isGrowing(series) ? showRate(profile, series.growth?.rate ?? NaN) || 'growing' : '';
  const hide = button(`hide-${index}`, () => go({ hide: [...view.hide, key] }), 'hide');
  hide.setAttribute('aria-label', `hide ${title}`);
  return element('tr', {},
    element('td', {}, button(`row-${index}`, () => go({ band: key }), title), element('small', { class: 'muted' }, !title.includes(`(${detail})`) && detail)),
    ...[showValue(profile, series.peak), showValue(profile, series.mean), showRise(profile, series)]
      .map((text) => element('td', { class: 'r' }, text)),
    element('td', { class: 'r alert' }, growth),
    element('td', {}, sparkline(answer.times, series, colourOf(key), 60)),
    element('td', {}, hide));
}

/**
 * Names ascend at first, and figures descend.
 * @type {(column: string, text: string, figures: boolean, by: string, go: import('./dom.js').Steering['go']) => HTMLElement}
 */
export function columnHeading(column, text, figures, by, go) {
  const sorted = by.replace(/^-/, '') === column;
  const ascending = figures === by.startsWith('-');
  const heading = element('th', { class: figures ? 'r' : '' },
    button(`by-${column}`, () => go({ by: by === column ? `-${column}` : column }), text, sorted && (ascending ? ' ↑' : ' ↓')));
  if (sorted) heading.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
  return heading;
}

/** @type {(profile: import('./data.js').Profile, name: import('./data.js').Name, search: string) => boolean} */
export function isFound(profile, name, search) {
  return search === '' || [name.title, name.key, name.detail, name.location, name.type, name.module, name.package,
    ...(name.stack ?? []).map((frame) => profile.frames[frame].label)].some((text) => text?.toLowerCase().includes(search.toLowerCase()));
}

/** @type {(screen: import('./dom.js').Screen, rows: number, more: () => void) => import('./dom.js').Child[]} */
export function bandTable(screen, rows, more) {
  const { profile, view, answer, go } = screen;
  const by = Object.hasOwn(COLUMNS, view.by.replace(/^-/, '')) ? view.by : 'mean';
  const found = answer.all.filter(({ name }) => isFound(profile, name, view.search)).sort(COLUMNS[by.replace(/^-/, '')]);
  if (by.startsWith('-')) found.reverse();
  const headings = [...Object.keys(COLUMNS).map((column) => columnHeading(column, column, column !== 'band', by, go)), element('th', {}, 'over time'), element('td', {})];
  return [
    element('p', { class: 'muted' }, showCounted(found.length, 'band', 'bands'), view.search && ' found ',
      view.search && found.length > 0 && found.length <= MAX_ISOLATED &&
        button('isolate-found', () => go({ only: found.map(({ name }) => name.key), skip: 0 }), 'Isolate these')),
    element('div', { class: 'scrolls' }, element('table', {}, element('thead', {}, element('tr', {}, ...headings)),
      element('tbody', {}, ...found.slice(0, rows).map((series, i) => tableRow(screen, series, i))))),
    found.length > rows && button('more', more, 'Show more'),
  ];
}
