/** The heap profile, as kinds/heap/heap.c and analysis/bands/live.c work it out. */
import { growthJudge } from '../growth.js';
import { showCounted, showMoment, showValue } from '../notation.js';
import { groupingNamed, measure, peakTime, plainName, seriesIn, sizeColumns, stackUp, weightsOf } from '../stack.js';
import { rowsIn } from '../timeline.js';

/** @typedef {NonNullable<import('../run.js').Run['heap']>} Heap */

/** @type {(timeline: import('../timeline.js').Timeline, heap: Heap) => import('../timeline.js').Rows | null} */
export function censusRows(timeline, { numbers, walls }) {
  return numbers ? { first: 0, end: numbers.length, times: [...numbers], seconds: [...numbers] } : rowsIn(timeline, walls);
}

/** @type {(timeline: import('../timeline.js').Timeline, keys: string[]) => import('../stack.js').Overlay[]} */
function gaugeOverlays(timeline, keys) {
  return keys.flatMap((key) => timeline.run.gauges.filter((gauge) => gauge.key === key)).flatMap(({ key, label, walls, values }) => {
    const rows = timeline.clock === 'census' ? null : rowsIn(timeline, walls);
    return rows ? [{ key, label, times: rows.times, values: values.subarray(rows.first, rows.end) }] : [];
  });
}

/**
 * Where the runtime logged nothing, the gap before is assumed.
 * @type {(asking: import('../stack.js').Asking, heap: Heap, rows: import('../timeline.js').Rows, totals: Float64Array) => import('../rank.js').Series | undefined}
 */
function liveBytes({ page, question }, heap, rows, totals) {
  if (!heap.live || question.hide.length + question.only.length + question.skip > 0) return undefined;
  let gap = 0;
  const values = heap.live.slice(rows.first, rows.end).map((logged, i) => {
    const live = logged || totals[i] + gap;
    gap = Math.max(0, live - totals[i]);
    return live;
  });
  const judge = heap.judged ? growthJudge(page.leakRule, values, rows.seconds) : null;
  return { ...measure(plainName('live', 'live bytes'), values, weightsOf(rows.times)), growth: judge?.band(values) ?? null };
}

/**
 * The largest census that exceeds the heap size, with that size.
 * @type {(heap: Heap, rows: import('../timeline.js').Rows, totals: Float64Array) => number[] | undefined}
 */
function excessIn({ sizes }, { first }, totals) {
  const pairs = sizes ? Array.from(totals, (total, i) => [total, sizes[first + i]]).filter(([total, size]) => size > 0 && total > size) : [];
  return pairs.sort((one, other) => other[0] - one[0])[0];
}

/** @type {(asking: import('../stack.js').Asking) => import('../stack.js').Answer | null} */
export function answerHeap(asking) {
  const { plot, panel: { notation }, question, timeline } = asking;
  const { heap } = timeline.run;
  const rows = heap && censusRows(timeline, heap);
  if (!heap || !rows) return null;
  const all = seriesIn(question, groupingNamed(heap, question.group), heap.values, rows).filter(({ peak }) => peak > 0 || heap.order === 'biography');
  const stack = stackUp(asking, all, rows, heap);
  if (stack === null) return null;
  const { total } = stack;
  const [live, excess] = [liveBytes(asking, heap, rows, total.values), excessIn(heap, rows, total.values)];
  const byLive = live !== undefined && /** @type {const} */ (['peak', 'mean']).some((figure) => live[figure] > heap.allowance * total[figure] + heap.least_gap);
  for (const series of excess ? [total, ...stack.bands, ...stack.all] : []) series.growth = null;
  const whole = byLive ? live : total;
  const figures = excess ? `Not to be trusted: a census of ${showValue(notation, excess[0])} in a heap of ${showValue(notation, excess[1])}`
    : `Peak ${byLive ? 'live data ' : ''}${showValue(notation, whole.peak)} at ${showMoment(notation, question.clock, peakTime(stack, whole))} · mean ${showValue(notation, whole.mean)}`;
  const liveLine = byLive && !plot.overlays.includes('live') ? [{ label: live.name.label, times: rows.times, values: live.values }] : [];
  return {
    ...stack, live, byLive, discredited: excess !== undefined, noun: 'band', columns: sizeColumns(notation),
    overlays: [...gaugeOverlays(timeline, plot.overlays), ...liveLine],
    headline: `${figures} · ${showCounted(rows.times.length, 'census', 'censuses')}${byLive ? `, which count at most ${showValue(notation, total.peak)} of it` : ''}`,
  };
}
