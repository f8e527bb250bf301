/** How a run differs from its baseline in one view, as analysis/compare works it out. */
import { showChange, showCounted, showPercentChange, showValue } from './notation.js';
import { groupBy } from './run.js';
import { addTo, columnOf, plainName } from './stack.js';
import { runtimeIn } from './timeline.js';

/**
 * @typedef {{ members: import('./rank.js').Series[], mean: number, peak: number }} Family
 * @typedef {{ name: import('./run.js').Name, before: Family, after: Family }} Change Of one family of bands, or one of the runtime's figures.
 * @typedef {{ headline: string, noun: string, rows: Change[], columns: import('./stack.js').Column<Change>[] }} Comparison
 * @typedef {import('./screen.js').Pane} Pane
 */

/** @type {Family} */
const NO_FAMILY = { members: [], mean: 0, peak: 0 };

/** @type {(name: import('./run.js').Name) => string} */
export const familyOf = ({ family, key }) => family ?? key;

/** @type {(change: Change) => string[]} */
export const membersOf = ({ before, after }) => [...new Set([...after.members, ...before.members].map(({ name }) => name.key))];

/** @type {(before: number, after: number) => number} */
const relativeChange = (before, after) => (Math.round(after) - Math.round(before)) / Math.max(Math.round(before), 1);

/**
 * In the peak of a family, a folded band counts as its mean.
 * @type {(answer: import('./stack.js').Answer) => Map<string, Family>}
 */
function familiesIn({ all, bands, times }) {
  const lists = groupBy(all, ({ name }) => familyOf(name));
  const drawn = new Set(bands);
  return new Map([...lists].map(([key, members]) => {
    const shown = members.length > 1 ? members.filter((series) => drawn.has(series)) : [];
    const together = shown.length > 0 ? d3.max(shown.map(({ values }) => values).reduce(addTo, new Float64Array(times.length))) ?? 0 : 0;
    const mean = d3.sum(members, (series) => Math.round(series.mean));
    const folded = mean - d3.sum(shown, (series) => Math.round(series.mean));
    return [key, { members, mean, peak: Math.max(together + folded, d3.max(members, ({ peak }) => peak) ?? 0) }];
  }));
}

/**
 * A family is called after the member that moved most.
 * @type {(before: Family, after: Family) => import('./run.js').Name}
 */
function familyName(before, after) {
  /** @type {(family: Family, title: string) => number} */
  const meanIn = ({ members }, title) => d3.sum(members, ({ name, mean }) => (name.title === title ? mean : 0));
  const names = [...after.members, ...before.members].map(({ name }) => name);
  const others = Math.max(before.members.length, after.members.length) - 1;
  if (others === 0) return names[0];
  const moves = names.map(({ title }) => Math.abs(meanIn(after, title) - meanIn(before, title)));
  const name = names[moves.indexOf(Math.max(...moves))];
  return { ...name, title: `${name.title} and ${others} like it` };
}

/** @type {(before: import('./stack.js').Answer | undefined, after: import('./stack.js').Answer | undefined) => Change[]} */
export function changesBetween(before, after) {
  const [old, now] = [before, after].map((answer) => (answer ? familiesIn(answer) : new Map()));
  return [...new Set([...now.keys(), ...old.keys()])].map((key) => {
    const sides = { before: old.get(key) ?? NO_FAMILY, after: now.get(key) ?? NO_FAMILY };
    return { name: familyName(sides.before, sides.after), ...sides };
  }).sort((one, other) => Math.abs(other.after.mean - other.before.mean) - Math.abs(one.after.mean - one.before.mean));
}

/**
 * If either run goes by its live bytes, both do.
 * @type {(before: Pane, after: Pane) => string}
 */
function heapHeadline(before, after) {
  const { answer, notation } = after;
  if (before.answer.discredited || answer.discredited) return answer.headline;
  const byLive = Boolean(before.answer.byLive || answer.byLive);
  const [old, now] = [before, after].map(({ answer: { live, total }, timeline }) => {
    if (byLive && live) return live;
    return { peak: total.peak, mean: timeline?.run.heap?.evenly_spaced ? d3.sum(total.values) / total.values.length : total.mean };
  });
  const goesByLive = byLive && answer.live !== undefined;
  return `Peak ${goesByLive ? 'live data ' : ''}${showValue(notation, now.peak)} (${showPercentChange(relativeChange(old.peak, now.peak))}) · mean ${
    showValue(notation, goesByLive ? now.mean : answer.total.mean)} (${showPercentChange(relativeChange(old.mean, now.mean))}) · ${
    showCounted(answer.times.length, 'census', 'censuses')}`;
}

/** @type {(before: Pane, after: Pane) => Comparison} */
export function compareHeaps(before, after) {
  /** @type {(heading: string, value: (change: Change) => number, show: typeof showValue) => import('./stack.js').Column<Change>} */
  const column = (heading, value, show) => columnOf(heading, value, (bytes) => show(after.notation, bytes));
  /** @param {Change} change */
  const status = (change) => (change.before === NO_FAMILY ? 'new' : change.after === NO_FAMILY ? 'vanished' : '');
  return {
    headline: heapHeadline(before, after), noun: 'band', rows: changesBetween(before.answer, after.answer),
    columns: [
      column('mean change', (change) => change.after.mean - change.before.mean, showChange),
      column('baseline mean', (change) => change.before.mean, showValue),
      column('mean', (change) => change.after.mean, showValue),
      column('peak change', (change) => change.after.peak - change.before.peak, showChange),
      { heading: 'status', value: (change) => status(change).length, text: status },
    ],
  };
}

/** @type {(before: import('./timeline.js').Timeline, after: import('./timeline.js').Timeline, pane: Pane) => Comparison} */
export function compareRuntimes(before, after, { notation, answer }) {
  const [old, now] = [before, after].map(runtimeIn);
  const figures = /** @type {const} */ ([['heap', 'peak heap size'], ['live', 'peak live data'], ['allocated', 'allocation']]);
  const rows = figures.map(([key, label]) =>
    ({ name: plainName(key, label), before: { ...NO_FAMILY, peak: old[key] || NaN }, after: { ...NO_FAMILY, peak: now[key] || NaN } }));
  /** @type {import('./stack.js').Column<Change>[]} */
  const columns = [
    columnOf('baseline', (row) => row.before.peak, (bytes) => showValue(notation, bytes)),
    columnOf('this run', (row) => row.after.peak, (bytes) => showValue(notation, bytes)),
    columnOf('change', (row) => relativeChange(row.before.peak, row.after.peak), showPercentChange),
  ];
  const words = rows.filter((row) => columns[2].text(row)).map((row) => `${row.name.label} ${columns[0].text(row)} to ${columns[1].text(row)} (${columns[2].text(row)})`).join(' · ');
  return { headline: words ? words[0].toUpperCase() + words.slice(1) : answer.headline, noun: 'figure', rows, columns };
}
