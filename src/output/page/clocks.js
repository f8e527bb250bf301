/** One log's moments on its several clocks, so that all its tabs share a window. */

/** @type {(profile: import('./data.js').Profile, name: string) => import('./data.js').Clock} */
export const clockNamed = (profile, name) => profile.clocks.find((clock) => clock.name === name) ?? profile.clocks[0];

/**
 * Exact at each census, and in proportion between them and beyond the last.
 * @type {(heap: import('./data.js').Profile | null, time: number, from: string, to: string) => number}
 */
export function convertTime(heap, time, from, to) {
  if (heap === null || from === to) return time;
  const [old, times] = [from, to].map((name) => clockNamed(heap, name).times);
  const after = d3.bisectLeft(old, time);
  if (after === old.length) return (times[after - 1] * time) / (old[after - 1] || 1);
  const [early, start] = [old[after - 1] ?? 0, times[after - 1] ?? 0];
  return time === old[after] ? times[after] : start + ((times[after] - start) * (time - early)) / (old[after] - early);
}

/** @type {(heap: import('./data.js').Profile | null, view: import('./view.js').View, clock: string) => import('./view.js').View} */
export function viewOnClock(heap, view, clock) {
  const [from, to] = [view.from, view.to].map((time) => (time === null ? null : convertTime(heap, time, view.clock, clock)));
  return { ...view, clock, from, to };
}
