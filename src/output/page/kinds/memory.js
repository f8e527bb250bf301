/** The runtime's own sizes, as kinds/memory/memory.c works them out. */
import { showPercent, showValue } from '../notation.js';
import { addTo, fixedName, measure, plainName, sizeColumns, weightsOf } from '../stack.js';
import { elapsedOn, rowsIn, runtimeIn } from '../timeline.js';

/** Nanoseconds within which readings are of one collection. */
const SAME_COLLECTION = 500000;

/**
 * A gauge without a new reading keeps its last.
 * @param {import('../run.js').Run['gauges']} gauges
 */
function mergeGauges(gauges) {
  const next = gauges.map(() => 0);
  /** @type {{ walls: number[], lines: number[][] }} */
  const merged = { walls: [], lines: gauges.map(() => []) };
  for (let wall; (wall = Math.min(...gauges.map(({ walls }, i) => walls[next[i]] ?? Infinity))) < Infinity;) {
    merged.walls.push(wall);
    for (const [i, { walls, values }] of gauges.entries()) {
      merged.lines[i].push(walls[next[i]] - wall <= SAME_COLLECTION ? values[next[i]++] : merged.lines[i].at(-1) ?? 0);
    }
  }
  return merged;
}

/** @type {(timeline: import('../timeline.js').Timeline) => import('../stack.js').Overlay[]} */
function profiledTotal(timeline) {
  const { heap } = timeline.run;
  const rows = heap && !heap.numbers ? rowsIn(timeline, heap.walls) : null;
  if (!heap || !rows) return [];
  const values = heap.values.reduce((sum, band) => addTo(sum, band.subarray(rows.first)), new Float64Array(rows.times.length));
  return [{ label: 'profiled total', times: rows.times, values }];
}

/**
 * As +RTS -s splits the time: censuses count as GC, except in a profiled build.
 * @type {(timeline: import('../timeline.js').Timeline, hasCensuses: boolean) => string | false}
 */
function timeInGc(timeline, hasCensuses) {
  const wall = (timeline.wallTo - timeline.wallFrom) / 1e9;
  const census = timeline.run.profiled ? Math.max(0, wall - elapsedOn(timeline, 'program')) : 0;
  const share = Math.max(0, wall - census - elapsedOn(timeline, 'mutator')) / wall;
  return share > 0 && `${showPercent(share)} of the wall time in GC${hasCensuses && census === 0 ? ' and censuses' : ''}`;
}

/** @type {(asking: import('../stack.js').Asking) => import('../stack.js').Answer | null} */
export function answerMemory({ panel, timeline }) {
  const gauges = timeline.run.gauges.filter(({ walls }) => walls.length > 0).reverse();
  const { walls, lines } = mergeGauges(gauges);
  const rows = rowsIn(timeline, walls);
  if (rows === null) return null;
  const weights = weightsOf(rows.times);
  const bands = gauges.map(({ key }, i) => measure(fixedName(panel, key), Float64Array.from(lines[i].slice(rows.first, rows.end)), weights));
  const total = measure(plainName(''), Float64Array.from(rows.times, (_, i) => Math.max(...bands.map(({ values }) => values[i]))), weights);
  const [overlays, { allocated }] = [profiledTotal(timeline), runtimeIn(timeline)];
  const headline = [
    `Peak ${bands.map(({ name, peak }) => `${name.key} ${showValue(panel.notation, peak)}`).join(', ')}`,
    allocated > 0 && `${showValue(panel.notation, allocated)} allocated`,
    timeInGc(timeline, overlays.length > 0),
  ].filter(Boolean).join(' · ');
  return { times: rows.times, total, bands, all: bands, overlays, headline, noun: 'band', columns: sizeColumns(panel.notation) };
}
