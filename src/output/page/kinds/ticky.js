/** What each ticky counter allocates, as kinds/ticky/ticky.c works it out. */
import { showCount, showCounted, showValue } from '../notation.js';
import { columnOf, groupingNamed, seriesIn, stackUp, valuesByGroup } from '../stack.js';
import { rowsIn } from '../timeline.js';

/** @typedef {(series: import('../rank.js').Series) => number} Figure */

/**
 * The sum of a band's amounts in the rows, or for the remainder those of its parts.
 * @type {(columns: Float64Array[], grouping: import('../run.js').Grouping, rows: import('../timeline.js').Rows) => Figure}
 */
function summed(columns, grouping, { first, end }) {
  const sums = valuesByGroup(columns, grouping).map((values) => d3.sum(values.subarray(first, end)));
  return (series) => d3.sum(series.parts ?? [series], ({ group = -1 }) => sums[group]);
}

/** @type {(asking: import('../stack.js').Asking) => import('../stack.js').Answer | null} */
export function answerTicky(asking) {
  const { panel, question, timeline } = asking;
  const { ticky } = timeline.run;
  const rows = ticky && rowsIn(timeline, ticky.walls);
  if (!ticky || !rows) return null;
  const grouping = groupingNamed(ticky, question.group);
  const [allocated, entries, allocd] = [ticky.values, ticky.entries, ticky.allocd].map((columns) => summed(columns, grouping, rows));
  const active = seriesIn(question, grouping, ticky.values, rows).filter((series) => series.peak + entries(series) + allocd(series) > 0);
  const stack = stackUp(asking, active.map((series) => ({ ...series, sum: allocated(series) })), rows, { judged: false });
  if (stack === null) return null;
  const counters = new Map(question.group === 'none' ? grouping.of_band.map((group, i) => [group, ticky.counters[i]]) : []);
  /** @param {number} value */
  const bytes = (value) => showValue({ ...panel.notation, rates: false }, value);
  const start = rows.first > 0 ? timeline.read(ticky.walls[rows.first - 1]) : 0;
  return {
    ...stack, overlays: [], noun: 'counter', intervals: rows.times.map((time, i) => time - (rows.times[i - 1] ?? start)),
    columns: [
      columnOf('allocated', allocated, bytes),
      columnOf('entries', entries, showCount),
      columnOf('per entry', (series) => (entries(series) > 0 ? allocated(series) / entries(series) : NaN), bytes),
      columnOf('allocd', allocd, bytes),
      columnOf('arity', ({ group = NaN }) => counters.get(group)?.arity ?? NaN, showCount),
      { heading: 'kinds', value: () => 0, text: ({ group = NaN }) => counters.get(group)?.kinds ?? '' },
    ],
    headline: [`${bytes(allocated(stack.total))} allocated`, showCounted(entries(stack.total), 'entry', 'entries'),
      showCounted(stack.all.length, 'counter', 'counters'), showCounted(rows.times.length, 'sample', 'samples')].join(' · '),
  };
}
