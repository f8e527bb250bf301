/** A run's clocks, as profile/clock.c reads them. A clock of seconds runs evenly between its corners, and the allocation clock jumps at them. */

/** @typedef {import('./run.js').Clock} Clock */

/**
 * A run that lacks the clock gives its first, as the C program would.
 * @type {(run: import('./run.js').Run, name: string) => Clock}
 */
export const clockNamed = (run, name) => run.clocks.find((clock) => clock.name === name) ?? run.clocks[0];

/** @type {(clock: Clock, corner: number) => number} */
const paceAfter = ({ walls, readings }, corner) =>
  (corner + 1 < walls.length ? (readings[corner + 1] - readings[corner]) / (walls[corner + 1] - walls[corner]) : 1);

/** @type {(clock: Clock, wall: number) => number} */
export function readingAt(clock, wall) {
  const corner = d3.bisectRight(clock.walls, wall) - 1;
  if (clock.name === 'allocation') return clock.readings[corner];
  return (clock.readings[corner] + Math.round((wall - clock.walls[corner]) * paceAfter(clock, corner))) / 1e9;
}

/**
 * The latest wall time at which the clock reads no more than `reading`; -1 if it always reads more.
 * @type {(clock: Clock, reading: number) => number}
 */
export function wallTime(clock, reading) {
  const count = clock.name === 'allocation' ? reading : Math.round(reading * 1e9);
  const corner = d3.bisectRight(clock.readings, count) - 1;
  if (corner < 0) return -1;
  if (clock.name === 'allocation') return (clock.walls[corner + 1] ?? Infinity) - 1;
  return clock.walls[corner] + Math.round((count - clock.readings[corner]) / paceAfter(clock, corner));
}

/**
 * A clock can stand still, so one reading is a stretch of wall time. The start of a window is the beginning of that
 * stretch, and anything else its end.
 * @type {(run: import('./run.js').Run, time: number, from: string, to: string, isStart?: boolean) => number}
 */
export function convertTime(run, time, from, to, isStart = false) {
  if (from === to) return time;
  const old = clockNamed(run, from);
  const wall = isStart ? wallTime(old, time - (from === 'allocation' ? 1 : 1e-9)) + 1 : wallTime(old, time);
  return readingAt(clockNamed(run, to), Math.max(0, Math.min(wall, run.end)));
}
