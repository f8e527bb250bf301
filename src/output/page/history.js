/** Turns the JSON of a history into a plot for each benchmark. */
import { showValue } from './notation.js';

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

/** @type {(benchmark: Benchmark, label: string) => Shift[]} */
function shiftsAt(benchmark, label) {
  return [benchmark, benchmark.allocation].flatMap(({ steps, creep }) => (creep ? [...steps, creep] : steps))
    .filter((shift) => (shift.label ?? shift.to) === label);
}

/** @type {(benchmark: Benchmark, index: number, decimal: boolean) => string[]} */
function factsOf(benchmark, index, decimal) {
  const [label, allocated] = [benchmark.labels[index], benchmark.allocations[index]];
  return [
    ...(allocated === null ? [] : [`allocated ${showValue({ decimal, unit: '' }, allocated)}`]),
    `verdict: ${benchmark.verdicts[index]}`,
    ...shiftsAt(benchmark, label).map((shift) =>
      `${shift.to ? `creep since ${shift.from}` : 'step'}: ${showShift(shift)}${shift.band ? `, most in ${shift.band}` : ''}`),
    ...benchmark.changes.filter((change) => change.label === label).map(({ setting }) => `from here on: ${setting}`),
  ];
}

/** @type {(benchmark: Benchmark, decimal: boolean) => import('./data.js').Panel} */
function panelOf(benchmark, decimal) {
  const { labels, peaks, means, allocations } = benchmark;
  /** @type {[string, string, (number | null)[]][]} */
  const lines = peaks.some(Boolean) ? [['peak', '#3a6bd0', peaks], ['mean', '#f2b134', means]] : [['allocation', '#1c7c8c', allocations]];
  return {
    name: '', headline: '', subject: '', marks_peak: false, quantity: '', clock: 'build', form: 'nested', stepped: false, intervals: [], overlays: [],
    notation: { decimal, unit: '' },
    times: labels.map((_, i) => i),
    bands: lines.map(([key, colour, values]) => ({ key, label: key, title: key, colour, trend: 'steady', rate: null, values: values.map(Number) })),
    markers: labels.flatMap((label, time) => shiftsAt(benchmark, label).slice(0, 1).map((shift) => ({ time, label: showShift(shift), noted: false }))),
    builds: labels.map((label, i) => ({ label, facts: factsOf(benchmark, i, decimal) })),
  };
}

/** @type {(history: { benchmarks: Benchmark[] }, common: import('./data.js').Plot, decimal: boolean) => import('./data.js').Plot[]} */
export function historyPlots({ benchmarks }, common, decimal) {
  return benchmarks.map((benchmark) => ({ ...common, name: benchmark.name, panels: [panelOf(benchmark, decimal)] }));
}
