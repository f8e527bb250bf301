/** What all kinds of answer share, as in analysis/query/timeline.c: a run's clock, the window on it, and the markers. */
import { clockNamed, convertTime, readingAt, wallTime } from './clocks.js';

/**
 * @typedef {{ time: number, label: string, noted: boolean }} Marker
 * @typedef {{ first: number, end: number, times: number[], seconds: number[] }} Rows Those from `first` up to `end`.
 *
 * @typedef {object} Timeline
 * @property {import('./run.js').Run} run
 * @property {string} clock
 * @property {number} from
 * @property {number} to infinite if the window is open
 * @property {number} wallFrom the window on the wall clock, within the log
 * @property {number} wallTo
 * @property {(wall: number) => number} read
 * @property {(time: number) => boolean} holds
 */

/** @type {(run: import('./run.js').Run, name: string, from: number, to: number) => Timeline} */
export function timelineOf(run, name, from, to) {
  const clock = clockNamed(run, name);
  const wallTo = Math.min(Math.max(0, wallTime(clock, to)), run.end);
  const wallFrom = from > 0 ? Math.min(wallTo, Math.max(0, wallTime(clock, from))) : 0;
  return { run, clock: name, from, to, wallFrom, wallTo, read: (wall) => readingAt(clock, wall), holds: (time) => time >= from && time <= to };
}

/**
 * The rows that are in the window; null if none is.
 * @type {(timeline: Timeline, walls: ArrayLike<number>) => Rows | null}
 */
export function rowsIn({ run, clock, from, to, read }, walls) {
  const all = Array.from(walls, read);
  const [first, end] = [d3.bisectLeft(all, from), d3.bisectRight(all, to)];
  const times = all.slice(first, end);
  const seconds = clock === 'allocation' ? times.map((_, i) => readingAt(clockNamed(run, 'program'), walls[first + i])) : times;
  return first < end ? { first, end, times, seconds } : null;
}

/**
 * How long the window lasts on a clock of seconds.
 * @type {(timeline: Timeline, name: string) => number}
 */
export function elapsedOn({ run, wallFrom, wallTo }, name) {
  return readingAt(clockNamed(run, name), wallTo) - readingAt(clockNamed(run, name), wallFrom);
}

/**
 * What the runtime says of the window, as measure_runtime does.
 * @param {Timeline} timeline
 */
export function runtimeIn({ run, wallFrom, wallTo }) {
  /** @type {(walls: Float64Array, values: Float64Array) => Float64Array} */
  const within = (walls, values) => values.subarray(d3.bisectLeft(walls, wallFrom), d3.bisectRight(walls, wallTo));
  /** @param {string} key */
  const highest = (key) => d3.max(run.gauges.filter((gauge) => gauge.key === key), ({ walls, values }) => d3.max(within(walls, values))) ?? 0;
  return { heap: highest('heap'), live: highest('live'), allocated: d3.sum(within(run.allocations.walls, run.allocations.amounts)) };
}

/**
 * Where each of the author's notes falls on this clock. One that was placed by a time is converted by the clocks of
 * `subject`, since a command has one time for both its runs.
 * @type {(timeline: Timeline, subject: import('./run.js').Run) => number[]}
 */
export function noteTimes({ run, clock, read }, subject) {
  return run.notes.map(({ time = NaN, wall }) => (wall === undefined ? convertTime(subject, time, subject.asked.clock, clock) : read(wall)));
}

/**
 * The author's notes reword a marker, or add one.
 * @type {(timeline: Timeline, subject: import('./run.js').Run) => Marker[]}
 */
export function markersIn(timeline, subject) {
  const { run: { markers: { labels, walls }, notes }, clock, read, holds } = timeline;
  if (clock === 'census') return [];
  const logged = labels.flatMap((label, i) =>
    (notes.some(({ place, wall }) => wall === walls[i] && place === label) ? [] : [{ time: read(walls[i]), label, noted: false }]));
  const noted = noteTimes(timeline, subject).map((time, i) => ({ time, label: notes[i].label, noted: true })).filter(({ label }) => label !== '');
  return [...logged, ...noted].filter(({ time }) => holds(time)).sort((one, other) => one.time - other.time);
}
