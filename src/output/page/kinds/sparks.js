/** What became of sparks, as kinds/sparks/sparks.c works it out. */
import { showCount, showCounted, showPercent } from '../notation.js';
import { columnOf, fixedName, measure, plainName, sumOf, weightsOf } from '../stack.js';

const FATES = ['remaining', 'overflowed', 'dud', 'gc', 'fizzled', 'converted'];
/** By SparkKind: its fate, and what it does to the pool. */
const SPARK_KINDS = /** @type {const} */ ([['remaining', 1], ['dud', 0], ['overflowed', 0], ['converted', -1], ['converted', -1], ['fizzled', -1], ['gc', -1]]);

/**
 * Fates count from the window's start, but the pool includes earlier sparks.
 * @type {(timeline: import('../timeline.js').Timeline, sparks: import('../run.js').Happenings) => { time: number, counts: number[] }[]}
 */
function countFates({ read, holds, from }, { walls, sorts, amounts }) {
  /** @type {{ time: number, counts: number[] }[]} */
  const instants = [];
  let pool = 0;
  walls.forEach((wall, i) => {
    const [time, [fate, effect]] = [read(wall), SPARK_KINDS[sorts[i]]];
    pool += effect * amounts[i];
    if (!holds(time)) return;
    if (time !== instants.at(-1)?.time) instants.push({ time, counts: [...instants.at(-1)?.counts ?? FATES.map(() => 0)] });
    const { counts } = instants[instants.length - 1];
    counts[FATES.indexOf(fate)] += amounts[i];
    counts[FATES.indexOf('remaining')] = Math.max(pool, 0);
  });
  return from === 0 && instants[0]?.time > 0 ? [{ time: 0, counts: FATES.map(() => 0) }, ...instants] : instants;
}

/** @type {(asking: import('../stack.js').Asking) => import('../stack.js').Answer | null} */
export function answerSparks({ panel, timeline }) {
  const { sparks } = timeline.run;
  const instants = sparks ? countFates(timeline, sparks) : [];
  if (!sparks || instants.length === 0) return null;
  const times = instants.map(({ time }) => time);
  const weights = weightsOf(times);
  const bands = FATES.map((key, fate) => measure(fixedName(panel, key), Float64Array.from(instants, ({ counts }) => counts[fate]), weights));
  const total = sumOf(plainName(''), bands, weights);
  /** @param {import('../rank.js').Series} series */
  const count = ({ values }) => values[values.length - 1];
  /** @param {import('../rank.js').Series} series */
  const share = (series) => count(series) / Math.max(count(total), 1);
  const converted = bands[FATES.indexOf('converted')];
  return {
    times, total, bands, all: bands, overlays: [], noun: 'band', columns: [columnOf('sparks', count, showCount), columnOf('share', share, showPercent)],
    headline: `${showCounted(count(total), 'spark', 'sparks')} · ${showCount(count(converted))} converted (${showPercent(share(converted))}) · ${
      sparks.exact ? 'every spark logged' : 'sampled at each GC'}`,
  };
}
