/** The values at one moment, of every pane that is drawn. */
import { element, swatch } from './dom.js';
import { overlaysOf } from './marks.js';
import { showCounted, showInstant, showValue } from './notation.js';
import { heightAt } from './plot.js';

/** @typedef {{ name: import('./run.js').Name, values: (number | undefined)[] }} Readout One band's value in each column. */

/**
 * -1 if the run had ended by then.
 * @type {(times: number[], time: number) => number}
 */
export function nearestIndex(times, time) {
  const after = d3.bisectLeft(times, time);
  const last = times.length - 1;
  if (after > last) return time - times[last] > (times[last] - times[0]) / Math.max(last, 1) ? -1 : last;
  return after > 0 && time - times[after - 1] < times[after] - time ? after - 1 : after;
}

/** @type {(style: string, label: import('./dom.js').Child[], cells: string[]) => HTMLElement} */
const tipRow = (style, label, cells) =>
  element('div', { class: style }, element('span', { class: 'name' }, ...label), ...cells.map((text) => element('span', { class: 'cell' }, text)));

/** @type {(pane: import('./screen.js').Pane, series: import('./rank.js').Series | undefined, time: number) => number | undefined} */
function valueAt({ answer }, series, time) {
  const index = nearestIndex(answer.times, time);
  return series && index >= 0 ? heightAt(answer, series, index) : undefined;
}

/**
 * A baseline and a run have a column each.
 * @type {(screen: import('./screen.js').Screen, time: number) => Readout[]}
 */
function readouts({ panes, paired }, time) {
  if (!paired) return panes.flatMap((pane) => pane.answer.bands.map((series) => ({ name: series.name, values: [valueAt(pane, series, time)] })));
  const names = new Map([...panes].reverse().flatMap(({ answer }) => answer.bands.map(({ name }) => [name.key, name])));
  return [...names.values()].map((name) =>
    ({ name, values: panes.map((pane) => valueAt(pane, pane.answer.bands.find((band) => band.name.key === name.key), time)) }));
}

/**
 * If the bands are more than `most`, the largest are listed and the rest summed.
 * @param {import('./screen.js').Screen} screen
 * @param {number} time
 * @param {string} pointed a key
 * @param {number} most rows
 */
export function tipAt(screen, time, pointed, most) {
  const { question, lead, panes, paired, colourOf } = screen;
  const columns = paired ? panes : [lead];
  /** @type {(values: (number | undefined)[]) => string[]} */
  const cellsOf = (values) => values.map((value) => (value === undefined ? '–' : showValue(lead.notation, value)));
  const all = readouts(screen, time).filter(({ values }) => values.some(Boolean));
  const largest = [...all].sort((one, other) => d3.sum(other.values) - d3.sum(one.values)).slice(0, all.length > most ? most - 1 : most);
  const rest = all.filter((row) => !largest.includes(row) && row.name.key !== pointed);
  const build = lead.panel.builds?.[time];
  return [
    paired && tipRow('muted', [], panes.map(({ panel }) => panel.name)),
    build ? element('p', { class: 'bold' }, build.label) : tipRow('bold', [`At ${showInstant(lead.notation, question.clock, time)}`],
      lead.panel.form === 'stack' ? cellsOf(columns.map((pane) => valueAt(pane, pane.answer.total, time))) : []),
    ...all.filter((row) => !rest.includes(row)).map(({ name, values }) => tipRow(name.key === pointed ? 'bold' : '', [swatch(colourOf(name.key)), name.title], cellsOf(values))),
    rest.length > 0 && tipRow('muted', [showCounted(rest.length, 'more band', 'more bands')], cellsOf(columns.map((_, i) => d3.sum(rest, ({ values }) => values[i])))),
    ...overlaysOf(screen, lead).map(({ label }) => tipRow('', [label], cellsOf(columns.map((pane) => {
      const overlay = pane.answer.overlays.find((one) => one.label === label);
      return overlay?.values[nearestIndex(overlay.times, time)];
    })))),
    ...(build?.facts ?? []).map((fact) => element('p', {}, fact)),
  ];
}
