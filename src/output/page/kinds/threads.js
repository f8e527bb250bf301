/** The threads that are alive, as kinds/threads works them out. */
import { showCount, showCounted, showMoment } from '../notation.js';
import { groupingNamed, peakTime, seriesIn, sizeColumns, stackUp } from '../stack.js';
import { rowsIn } from '../timeline.js';

const [THREAD_ROWS, SLOTS_PER_ROW] = [512, 256];
const LEAST_THREAD_RISE = 10;

/** @typedef {{ slot: number, band: number, change: number }} Turnover */

/**
 * Each row's busiest slot, and then the last slot.
 * @type {(events: Turnover[], last: number) => number[]}
 */
function busiestSlots(events, last) {
  const changes = new Float64Array(last + 1);
  for (const { slot, change } of events) changes[slot] += change;
  /** @type {number[]} */
  const chosen = [];
  for (let slot = 0, alive = 0, most = 0; slot <= last; slot++) {
    alive += changes[slot];
    if (slot % SLOTS_PER_ROW === 0 || alive >= most) [most, chosen[Math.floor(slot / SLOTS_PER_ROW)]] = [alive, slot];
  }
  return chosen[chosen.length - 1] < last ? [...chosen, last] : chosen;
}

/** @type {(timeline: import('../timeline.js').Timeline, threads: NonNullable<import('../run.js').Run['threads']>) => { walls: number[], columns: Float64Array[] }} */
function countThreads({ wallFrom, wallTo }, { walls, sorts, amounts, groupings }) {
  const width = Math.floor((wallTo - wallFrom) / (THREAD_ROWS * SLOTS_PER_ROW)) + 1;
  /** @param {number} wall */
  const slotOf = (wall) => Math.floor(Math.max(0, wall - wallFrom) / width);
  const events = Array.from(walls.subarray(0, d3.bisectRight(walls, wallTo)), (wall, i) =>
    ({ slot: slotOf(wall), band: Math.floor(sorts[i] / 2), change: sorts[i] % 2 === 0 ? amounts[i] : -amounts[i] }));
  const chosen = busiestSlots(events, slotOf(wallTo));
  const changes = groupings[0].of_band.map(() => new Float64Array(chosen.length));
  for (const { slot, band, change } of events) changes[band][d3.bisectLeft(chosen, slot)] += change;
  const columns = changes.map((column) => {
    let alive = 0;
    return column.map((change) => Math.max(0, alive += change));
  });
  return { walls: chosen.map((slot) => Math.min(wallFrom + (slot + 1) * width - 1, wallTo)), columns };
}

/** @type {(asking: import('../stack.js').Asking) => import('../stack.js').Answer | null} */
export function answerThreads(asking) {
  const { panel: { notation }, question, timeline } = asking;
  const { threads } = timeline.run;
  if (!threads) return null;
  const { walls, columns } = countThreads(timeline, threads);
  const rows = rowsIn(timeline, walls);
  const stack = rows && stackUp(asking, seriesIn(question, groupingNamed(threads, question.group), columns, rows).filter(({ peak }) => peak > 0),
    rows, { judged: true, least: LEAST_THREAD_RISE });
  if (!stack) return null;
  const created = d3.sum(threads.amounts, (amount, i) =>
    (threads.sorts[i] % 2 === 0 && threads.walls[i] >= timeline.wallFrom && threads.walls[i] <= timeline.wallTo ? amount : 0));
  const peak = `${showCounted(stack.total.peak, 'thread', 'threads')} at ${showMoment(notation, question.clock, peakTime(stack, stack.total))}`;
  return { ...stack, overlays: [], noun: 'band', columns: sizeColumns(notation), headline: `Peak ${peak} · ${showCount(created)} created in all` };
}
