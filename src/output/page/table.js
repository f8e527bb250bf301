/** Every band of the view, in a table that can be searched and sorted. */
import { button, element } from './dom.js';
import { isGrowing, knownRate } from './growth.js';
import { showChange, showCounted, showRate, showValue } from './notation.js';
import { linearScale } from './plot.js';
import { compareNames } from './rank.js';

/** @typedef {import('./rank.js').Series} Row */

const PAGE_ROWS = 40;
const MAX_ISOLATED = 200;

/** @type {Record<string, (left: Row, right: Row) => number>} */
const COLUMNS = {
  band: compareNames,
  peak: (left, right) => right.peak - left.peak,
  mean: (left, right) => right.mean - left.mean,
  change: (left, right) => right.change - left.change,
  growth: (left, right) => Number(isGrowing(right)) - Number(isGrowing(left)) || knownRate(right) - knownRate(left),
};
const listing = { column: 'mean', reversed: false, rows: PAGE_ROWS };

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
    element('td', {}, button(`row-${index}`, () => go({ band: key }), title), element('small', { class: 'muted' }, detail)),
    ...[showValue(profile, series.peak), showValue(profile, series.mean), showChange(profile, series.change)]
      .map((text) => element('td', { class: 'r' }, text)),
    element('td', { class: 'r alert' }, growth),
    element('td', {}, sparkline(answer.times, series, colourOf(key), 60)),
    element('td', {}, hide));
}

/** @type {(column: string, redraw: () => void) => HTMLElement} */
function columnHeading(column, redraw) {
  const sorted = listing.column === column;
  const ascending = (column === 'band') !== listing.reversed;
  const heading = element('th', { class: column === 'band' ? '' : 'r' }, button(`by-${column}`, () => {
    Object.assign(listing, { column, reversed: sorted && !listing.reversed });
    redraw();
  }, column, sorted && (ascending ? ' ↑' : ' ↓')));
  if (sorted) heading.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
  return heading;
}

/** @type {(screen: import('./dom.js').Screen, redraw: () => void) => import('./dom.js').Child[]} */
export function bandTable(screen, redraw) {
  const { profile, view, answer, go } = screen;
  const wanted = view.search.toLowerCase();
  /** @param {Row} series */
  const matches = ({ name }) => [name.title, name.key, name.detail, name.location, name.type, name.module, name.package,
    ...(name.stack ?? []).map((frame) => profile.frames[frame].label)].some((text) => text?.toLowerCase().includes(wanted));
  const found = (wanted ? answer.all.filter(matches) : [...answer.all]).sort(COLUMNS[listing.column]);
  if (listing.reversed) found.reverse();
  const headings = [...Object.keys(COLUMNS).map((column) => columnHeading(column, redraw)), element('th', {}, 'over time'), element('td', {})];
  const more = () => {
    listing.rows *= 4;
    redraw();
  };
  return [
    element('p', { class: 'muted' }, showCounted(found.length, 'band', 'bands'), wanted && ' found ',
      wanted && found.length > 0 && found.length <= MAX_ISOLATED &&
        button('isolate-found', () => go({ only: found.map(({ name }) => name.key), skip: 0 }), 'Isolate these')),
    element('div', { class: 'scrolls' }, element('table', {}, element('thead', {}, element('tr', {}, ...headings)),
      element('tbody', {}, ...found.slice(0, listing.rows).map((series, i) => tableRow(screen, series, i))))),
    found.length > listing.rows && button('more', more, 'Show more'),
  ];
}
