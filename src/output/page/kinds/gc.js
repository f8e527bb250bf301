/** The collector's pauses, as kinds/gc/gc.c works them out. */
import { clockNamed, readingAt } from '../clocks.js';
import { showCount, showCounted, showPercent, showValue } from '../notation.js';
import { columnOf, fixedName, measure, plainName, weightsOf } from '../stack.js';
import { elapsedOn, runtimeIn } from '../timeline.js';

/**
 * @typedef {{ wall: number, length: number, key: string }} Stem
 * @typedef {{ key: string, stems: Stem[], lengths: number[], count: number, copied: number, total: number, longest: number, end: number }} Generation
 */

/** In nanoseconds, as in gc.c and analysis/advice/stalls.c. */
const [VISIBLE_WAIT, NOTABLE_IDLE_TIME] = [1e6, 50e6];
const NOTABLE_IDLE_COUNT = 3;

/**
 * A pause leaves out the census that it held.
 * @type {(timeline: import('../timeline.js').Timeline, pauses: import('../run.js').Pauses, key: string) => Generation}
 */
function generationIn({ run, read, holds }, { walls, longest, totals, firsts, copied, counts }, key) {
  const program = clockNamed(run, 'program');
  /** @type {Generation} */
  const generation = { key, stems: [], lengths: [], count: 0, copied: 0, total: 0, longest: 0, end: 0 };
  walls.forEach((wall, i) => {
    if (!holds(read(wall))) return;
    const census = Math.max(0, longest[i] - Math.round(1e9 * (readingAt(program, wall + longest[i]) - readingAt(program, wall))));
    const length = Math.max(longest[i] - census, 1);
    generation.stems.push({ wall, length, key });
    generation.lengths.push(counts[i] === 1 ? length : firsts[i]);
    generation.count += counts[i];
    generation.copied += copied[i];
    generation.total += totals[i] - census;
    generation.end = Math.max(generation.end, wall + longest[i]);
    generation.longest = Math.max(generation.longest, length);
  });
  generation.lengths.sort((one, other) => one - other);
  return generation;
}

/** @type {(rows: Generation[], notation: import('../notation.js').Notation, seconds: number) => import('../stack.js').Column<import('../rank.js').Series>[]} */
function pauseColumns(rows, notation, seconds) {
  /** @type {(heading: string, value: (row: Generation) => number, show?: (value: number) => string) => import('../stack.js').Column<import('../rank.js').Series>} */
  const column = (heading, value, show = (nanos) => showValue(notation, nanos)) =>
    columnOf(heading, ({ name }) => value(rows[rows.findIndex(({ key }) => key === name.key)]), show);
  /** @type {[string, number][]} */
  const quantiles = [['median', 0.5], ['p90', 0.9], ['p99', 0.99]];
  return [
    column('longest', ({ longest }) => longest),
    column('pauses', ({ count }) => count, showCount),
    ...quantiles.map(([heading, share]) => column(heading, ({ lengths }) => lengths[Math.ceil(share * lengths.length) - 1] ?? 0)),
    column('total', ({ total }) => total),
    column('share', ({ total }) => (seconds > 0 ? total / 1e9 / seconds : 0), showPercent),
    column('copied', ({ key, copied }) => (key === 'wait' ? NaN : copied), (bytes) => showValue({ decimal: notation.decimal, unit: '' }, bytes)),
  ];
}

/** @type {(asking: import('../stack.js').Asking, generations: Generation[], waits: Generation | null, seconds: number) => string} */
function pauseHeadline({ panel: { notation }, timeline }, generations, waits, seconds) {
  const { walls = [], lengths = [] } = timeline.run.gc?.idle ?? {};
  const idle = Array.from(lengths).filter((_, i) => timeline.holds(timeline.read(walls[i])));
  const bytes = { decimal: notation.decimal, unit: '' };
  const stopped = d3.sum(generations, ({ total }) => total) + (waits?.total ?? 0);
  return [
    showCounted(d3.sum(generations, ({ count }) => count), 'pause', 'pauses') +
      (idle.length >= NOTABLE_IDLE_COUNT && d3.sum(idle) >= NOTABLE_IDLE_TIME ? `, ${showCount(idle.length)} of them while idle` : ''),
    waits && `longest wait to start ${showValue(notation, waits.longest)}`,
    `longest ${waits ? 'collection ' : ''}${showValue(notation, d3.max(generations, ({ longest }) => longest) ?? 0)}`,
    `${showPercent(seconds > 0 ? stopped / 1e9 / seconds : 0)} of the program time${waits ? ', counting the waits' : ''}`,
    `${showValue(bytes, runtimeIn(timeline).allocated)} allocated, ${showValue(bytes, d3.sum(generations, ({ copied }) => copied))} copied`,
  ].filter(Boolean).join(' · ');
}

/** @type {(asking: import('../stack.js').Asking) => import('../stack.js').Answer | null} */
export function answerGc(asking) {
  const { panel, timeline } = asking;
  const { gc } = timeline.run;
  const generations = gc?.generations.map((pauses, i) => generationIn(timeline, pauses, `gen${i}`)) ?? [];
  if (!gc || generations.every(({ stems }) => stems.length === 0)) return null;
  const waits = generationIn(timeline, gc.waits, 'wait');
  const showsWaits = waits.longest >= Math.max(VISIBLE_WAIT, ...generations.map(({ longest }) => longest / 10));
  const rows = showsWaits ? [...generations, waits] : generations;
  const stems = rows.flatMap((row) => row.stems).sort((one, other) => one.wall - other.wall);
  const times = stems.map(({ wall }) => timeline.read(wall));
  const weights = weightsOf(times);
  const seconds = elapsedOn({ ...timeline, wallTo: Math.max(timeline.wallTo, waits.end, ...generations.map(({ end }) => end)) }, 'program');
  const bands = rows.map(({ key }) =>
    measure(fixedName(panel, key, 'wait to start'), Float64Array.from(stems, (stem) => (stem.key === key ? stem.length : 0)), weights)).reverse();
  return {
    times, bands, all: bands, total: measure(plainName(''), Float64Array.from(stems, ({ length }) => length), weights), overlays: [], noun: 'generation',
    columns: pauseColumns(rows, panel.notation, seconds), headline: pauseHeadline(asking, generations, showsWaits ? waits : null, seconds),
  };
}
