/** Makes the tables that the C program wrote sort and filter, and their rows lead to their charts. */
import { breakable, button, element, fill } from './dom.js';
import { focusNext, keepingFocus } from './focus.js';
import { compareNatural } from './notation.js';
import { columnHeading, PAGE_ROWS } from './table.js';

/** @typedef {{ headings: HTMLTableCellElement[], rows: HTMLTableRowElement[] }} Listing */

/** @type {Record<string, number>} */
const MULTIPLES = {
  KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40, kB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12, µs: 1e-6, ms: 1e-3, min: 60, h: 3600,
};

/** A table with more columns than this becomes a list of cards on a phone. */
const NARROW_COLUMNS = 3;

/** @type {WeakMap<Element, Listing>} */
const listings = new WeakMap();

/**
 * The first figure in a cell, such as "−1.5 MiB"; NaN if it has none.
 * @param {string} text
 */
function figureIn(text) {
  const [, sign, digits, unit] = /(−?)(\d[\d,]*(?:\.\d+)?) ?(\p{L}*)/u.exec(text) ?? [];
  return (sign ? -1 : 1) * Number(digits?.replaceAll(',', '')) * (Object.hasOwn(MULTIPLES, unit) ? MULTIPLES[unit] : 1);
}

/** @type {(heading: HTMLTableRowElement, rows: HTMLTableRowElement[]) => Listing} */
function withoutEmptyColumns(heading, rows) {
  for (let column = heading.cells.length - 1; column > 0; column--) {
    if (rows.every((row) => !row.cells[column].textContent)) [heading, ...rows].forEach((row) => row.deleteCell(column));
  }
  return { headings: [...heading.cells], rows };
}

/** @type {(listing: Listing, column: number, reversed: boolean) => HTMLTableRowElement[]} */
function sortedRows({ headings, rows }, column, reversed) {
  const keyed = rows.map((row) => ({ row, text: row.cells[column].textContent ?? '' })).map((one) => ({ ...one, figure: figureIn(one.text) }));
  const figures = headings[column].classList.contains('r');
  const blank = keyed.filter(({ text, figure }) => (figures ? Number.isNaN(figure) : text === ''));
  const sorted = keyed.filter((one) => !blank.includes(one)).sort((one, other) => (figures ? other.figure - one.figure : compareNatural(one.text, other.text)));
  return [...(reversed ? sorted.reverse() : sorted), ...blank].map(({ row }) => row);
}

/**
 * A table of benchmarks has a row for each of its tab's plots, in their order.
 * @type {(listing: Listing, row: HTMLTableRowElement, id: string, plots: import('./data.js').Plot[], go: import('./screen.js').Steering['go']) => Node}
 */
function linkedRow({ headings, rows }, row, id, plots, go) {
  const copy = /** @type {HTMLTableRowElement} */ (row.cloneNode(true));
  const run = plots[rows.indexOf(row)]?.name;
  [...copy.cells].forEach((cell, i) => { cell.dataset.label = headings[i].textContent ?? ''; });
  if (run) {
    copy.cells[0].replaceChildren(button(id, () => {
      focusNext('#Benchmark');
      go({ run });
    }, element('u', {}, ...breakable(run))));
  }
  return copy;
}

/**
 * @param {Element} holder of one table
 * @param {number} number which of its tab's
 * @param {import('./data.js').Tab} tab
 * @param {{ view: import('./view.js').View, go: import('./screen.js').Steering['go'] }} steering
 */
export function drawListing(holder, number, tab, steering, most = PAGE_ROWS) {
  const { view, go } = steering;
  const [first, ...rest] = holder.querySelectorAll('tr');
  const listing = listings.get(holder) ?? withoutEmptyColumns(first, rest);
  listings.set(holder, listing);
  const column = listing.headings.findIndex((_, i) => `${number}.${i}` === view.by.replace(/^-/, ''));
  const found = (column < 0 ? listing.rows : sortedRows(listing, column, view.by.startsWith('-')))
    .filter((row) => [tab.plots[listing.rows.indexOf(row)]?.name, ...[...row.cells].map((cell) => cell.textContent)]
      .some((text) => text?.toLowerCase().includes(view.search.toLowerCase())));
  const headings = listing.headings.map((cell, i) => (cell.textContent
    ? columnHeading(`${number}.${i}`, cell.textContent, cell.classList.contains('r'), view.by, go) : element('td', {})));
  fill(holder, [
    element('div', { class: 'scrolls' }, element('table', { class: headings.length > NARROW_COLUMNS ? 'wide' : '' }, element('thead', {}, element('tr', {}, ...headings)),
      element('tbody', {}, ...found.slice(0, most).map((row, i) => linkedRow(listing, row, `row-${number}.${i}`, tab.plots, go))))),
    found.length > most && button(`more-${number}`, () => keepingFocus(() => drawListing(holder, number, tab, steering, 4 * most)), `Show more of ${found.length}`),
  ]);
}
