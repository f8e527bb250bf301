/** Every band of a view, or every change from the baseline, in a table that can be searched and sorted. */
import { membersOf } from './comparison.js';
import { breakable, button, element } from './dom.js';
import { focusNext } from './focus.js';
import { isGrowing, knownRate } from './growth.js';
import { showCounted, showRate } from './notation.js';
import { linearScale } from './plot.js';
import { bandsOf } from './question.js';
import { compareNames } from './rank.js';

/**
 * @typedef {{ name: import('./run.js').Name, values?: Float64Array, peak?: number } | import('./comparison.js').Change} Row
 * @typedef {import('./screen.js').Screen} Screen
 */

/** @type {(row: Row) => string[]} */
const keysOf = (row) => ('before' in row ? membersOf(row) : [row.name.key]);

export const PAGE_ROWS = 40;
const MAX_ISOLATED = 200;

/**
 * Scaled to its own peak, which it keeps however few points it has.
 * @type {(times: number[], series: { values: Float64Array, peak: number }, colour: string, points: number) => SVGSVGElement}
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

/**
 * Names ascend at first, and figures descend.
 * @type {(column: string, text: string, figures: boolean, by: string, go: Screen['go']) => HTMLElement}
 */
export function columnHeading(column, text, figures, by, go) {
  const sorted = by.replace(/^-/, '') === column;
  const ascending = figures === by.startsWith('-');
  const heading = element('th', { class: figures ? 'r' : '' },
    button(`by-${column.replace(' ', '-')}`, () => go({ by: by === column ? `-${column}` : column }), text, sorted && (ascending ? ' ↑' : ' ↓')));
  if (sorted) heading.setAttribute('aria-sort', ascending ? 'ascending' : 'descending');
  return heading;
}

/** @type {(screen: Screen, name: import('./run.js').Name) => boolean} */
export function isFound({ plot, question: { search }, panes }, name) {
  if (search === '') return true;
  const owner = panes.length > 1 ? undefined : panes[0].timeline?.run; // a frame's number means something only in its own run
  const frames = (owner && bandsOf(plot.kind, owner)?.frames) ?? [];
  return [name.title, name.key, name.detail, name.location, name.type, name.module, name.package, ...(name.stack ?? []).map((frame) => frames[frame]?.label)]
    .some((text) => text?.toLowerCase().includes(search.toLowerCase()));
}

/** @type {(screen: Screen) => { noun: string, rows: Row[], columns: import('./stack.js').Column<any>[] }} */
function listed({ comparison, lead: { answer: { noun, all, columns }, notation } }) {
  /** @type {import('./stack.js').Column<import('./rank.js').Series>} */
  const growth = {
    heading: 'growth',
    value: (series) => (isGrowing(series) ? 2 ** 60 : 0) + knownRate(series),
    text: (series) => (isGrowing(series) ? showRate(notation, series.growth?.rate ?? NaN) || 'growing' : ''),
  };
  return comparison ?? { noun, rows: all, columns: all.some((series) => series.growth) ? [...columns, growth] : columns };
}

/** @type {(screen: Screen, columns: import('./stack.js').Column<Row>[], row: Row, index: number) => HTMLElement} */
function tableRow({ plot, question, lead, colourOf, go }, columns, row, index) {
  const { key, title, detail } = row.name;
  const { values, peak = 0 } = 'before' in row ? {} : row;
  const select = () => {
    focusNext('#selection');
    go({ band: key });
  };
  const hide = button(`hide-${index}`, () => go({ hide: [...question.hide, ...keysOf(row)] }), 'hide');
  hide.setAttribute('aria-label', `hide ${title}`);
  return element('tr', { 'data-key': key },
    element('td', {}, button(`row-${index}`, select, ...breakable(title)), !title.includes(`(${detail})`) && element('small', { class: 'muted' }, ...breakable(detail ?? ''))),
    ...columns.map((column) => element('td', { class: column.heading === 'growth' ? 'r alert' : 'r', 'data-label': column.heading }, column.text(row))),
    element('td', { class: 'trend' }, values && sparkline(lead.answer.times, { values, peak }, colourOf(key), 60)),
    element('td', {}, plot.ranks && hide));
}

/** @type {(screen: Screen, most: number, more: () => void) => import('./dom.js').Child[]} */
export function bandTable(screen, most, more) {
  const { plot, question, lead, comparison, go } = screen;
  const { noun, rows, columns } = listed(screen);
  const usual = plot.ranks && !comparison ? (columns.find((column) => column.heading === 'mean') ?? columns[0]).heading : '';
  const by = [noun, ...columns.map((column) => column.heading)].includes(question.by.replace(/^-/, '')) ? question.by : usual;
  const sorted = columns.find((column) => column.heading === by.replace(/^-/, ''));
  const found = rows.filter(({ name }) => isFound(screen, name));
  if (by) found.sort(sorted ? (one, other) => (sorted.value(other) || 0) - (sorted.value(one) || 0) : compareNames);
  if (by.startsWith('-')) found.reverse();
  const headings = [columnHeading(noun, noun, false, by, go), ...columns.map((column) => columnHeading(column.heading, column.heading, true, by, go)),
    element(comparison ? 'td' : 'th', { class: 'trend' }, !comparison && 'over time'), element('td', {})];
  const isolates = plot.ranks && !lead.timeline?.run.closed && question.search !== '' && found.length > 0 && found.length <= MAX_ISOLATED;
  return [
    plot.ranks && element('p', { class: 'muted' }, showCounted(found.length, noun, `${noun}s`), screen.paired && !comparison && ` of “${lead.panel.name}” alone`, question.search && ' found ',
      isolates && button('isolate-found', () => go({ only: found.flatMap(keysOf), skip: 0 }), 'Isolate these')),
    element('div', { class: 'scrolls' }, element('table', { class: 'wide' }, element('thead', {}, element('tr', {}, ...headings)),
      element('tbody', {}, ...found.slice(0, most).map((row, i) => tableRow(screen, columns, row, i))))),
    found.length > most && button('more', more, 'Show more'),
  ];
}
