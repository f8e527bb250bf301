/** The values at one moment, of every run that is drawn. */
import { element, swatch } from './dom.js';
import { overlaysOf } from './marks.js';
import { showInstant, showValue } from './notation.js';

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

/**
 * @param {import('./dom.js').Screen} screen
 * @param {number} time
 * @param {string} pointed a key
 * @param {number} most rows
 */
export function tipAt(screen, time, pointed, most) {
  const { profile, view, colourOf } = screen;
  const runs = (screen.beside ? [screen.beside, screen] : [screen]).map((run) => ({ ...run, index: nearestIndex(run.answer.times, time) }));
  /** @type {(of: (answer: import('./answer.js').Answer) => import('./rank.js').Series | undefined) => (number | undefined)[]} */
  const valuesOf = (of) => runs.map(({ answer, index }) => of(answer)?.values[index]);
  /** @type {(values: (number | undefined)[]) => string[]} */
  const cellsOf = (values) => values.map((value) => (value === undefined ? '–' : showValue(profile, value)));
  const names = new Map([...runs].reverse().flatMap(({ answer }) => answer.bands.map(({ name }) => [name.key, name])));
  const rows = [...names.values()].map((name) => ({ name, values: valuesOf((answer) => answer.bands.find((band) => band.name.key === name.key)) }))
    .filter(({ values }) => values.some(Boolean)).filter(({ name }, i) => i < most || name.key === pointed);
  const build = profile.panel.builds?.[time];
  return [
    screen.beside !== null && tipRow('muted', [], runs.map((run) => run.profile.panel.name)),
    build ? element('p', { class: 'bold' }, build.label)
      : tipRow('bold', [`At ${showInstant(profile, view.clock, time)}`], profile.panel.form === 'stack' ? cellsOf(valuesOf(({ total }) => total)) : []),
    ...rows.map(({ name, values }) => tipRow(name.key === pointed ? 'bold' : '', [swatch(colourOf(name.key)), name.title], cellsOf(values))),
    ...overlaysOf(screen).map(({ label, times, values }) => tipRow('', [label], cellsOf([values[nearestIndex(times, time)]]))),
    ...(build?.facts ?? []).map((fact) => element('p', {}, fact)),
  ];
}
