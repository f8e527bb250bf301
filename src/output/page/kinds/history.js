/** Turns the JSON of a history into a plot for each benchmark. */
import { showValue } from '../notation.js';

/**
 * @typedef {{ label?: string, to?: string, from: string, measure: string, change_percent: number, band: string | null }} Shift
 * @typedef {{ steps: Shift[], creep: Shift | null }} Movement
 *
 * @typedef {object} Builds
 * @property {string} name
 * @property {string[]} labels
 * @property {string[]} verdicts
 * @property {(number | null)[]} peaks
 * @property {(number | null)[]} means
 * @property {(number | null)[]} allocations
 * @property {Movement} allocation
 * @property {{ label: string, setting: string }[]} changes
 *
 * @typedef {Builds & Movement} Benchmark
 */

/** @param {Shift} shift */
const showShift = ({ measure, change_percent: change }) => `${measure} ${change < 0 ? '−' : '+'}${Math.abs(change).toFixed(1)}%`;

/** @type {(movements: Movement[], label: string) => Shift[]} */
function shiftsAt(movements, label) {
  return movements.flatMap(({ steps, creep }) => (creep ? [...steps, creep] : steps)).filter((shift) => (shift.label ?? shift.to) === label);
}

/** @type {(benchmark: Benchmark, index: number) => string[]} */
function factsOf(benchmark, index) {
  const label = benchmark.labels[index];
  return [
    `verdict: ${benchmark.verdicts[index]}`,
    ...shiftsAt([benchmark, benchmark.allocation], label).map((shift) =>
      `${shift.to ? `creep since ${shift.from}` : 'step'}: ${showShift(shift)}${shift.band ? `, most in ${shift.band}` : ''}`),
    ...benchmark.changes.filter((change) => change.label === label).map(({ setting }) => `from here on: ${setting}`),
  ];
}

/**
 * None if no build has these figures.
 * @param {Benchmark} benchmark
 * @param {{ name: string, movement: Movement, lines: [string, string, (number | null)[]][] }} figures each line's key, colour and values
 * @param {import('../notation.js').Notation} notation
 * @returns {import('../data.js').Panel[]}
 */
function panelsOf(benchmark, { name, movement, lines }, notation) {
  const { labels } = benchmark;
  const bands = lines.filter(([, , values]) => values.some(Boolean)).map(([key, colour, values]) => ({
    key, label: key, title: key, colour, trend: 'steady', rate: null, mean: 0, change: 0, values: values.map(Number),
    peak: d3.max(values, Number) ?? 0, figure: values.at(-1) === null ? '–' : showValue(notation, Number(values.at(-1))),
  }));
  return bands.length === 0 ? [] : [{
    run: null, name, headline: '', subject: '', heading: 'latest build', quantity: '', clock: 'build', form: 'nested', stepped: false, intervals: [], fixed_colours: [],
    notation, bands, times: labels.map((_, i) => i),
    markers: labels.flatMap((label, time) => shiftsAt([movement], label).slice(0, 1).map((shift) => ({ time, label: `${shift.to ? 'creep: ' : ''}${showShift(shift)}`, noted: false }))),
    builds: labels.map((label, i) => ({ label, facts: factsOf(benchmark, i) })),
  }];
}

/**
 * A later step counts for more than an earlier one, and any step for more than a creep.
 * @param {Benchmark} benchmark
 */
function urgencyOf({ labels, steps, creep, allocation }) {
  return d3.max([...steps, ...allocation.steps], ({ label = '' }) => 2 + labels.indexOf(label)) ?? Number((creep ?? allocation.creep) !== null);
}

/** @type {(history: { benchmarks: Benchmark[] }, common: import('../data.js').Plot, decimal: boolean) => import('../data.js').Plot[]} */
export function historyPlots({ benchmarks }, common, decimal) {
  const notation = { decimal, unit: '' };
  return benchmarks.map((benchmark) => ({
    ...common,
    name: benchmark.name,
    urgency: urgencyOf(benchmark),
    panels: [
      ...panelsOf(benchmark, { name: 'Live heap', movement: benchmark, lines: [['peak', '#3a6bd0', benchmark.peaks], ['mean', '#e08a12', benchmark.means]] }, notation),
      ...panelsOf(benchmark, { name: 'Allocation', movement: benchmark.allocation, lines: [['allocation', '#1c8c7c', benchmark.allocations]] }, notation),
    ],
  }));
}
