/** The view as it applies to one plot. Its chart, heading, table, card and command all come from this one question. */
import { convertTime } from './clocks.js';

/**
 * @typedef {object} Settings
 * @property {string[]} clocks that the reader can choose from
 * @property {string[]} groupings
 * @property {boolean} authors the window, the clock and the bands that count are those that the author asked for
 * @property {number} dormant how many of the bands that are hidden or isolated belong to another grouping
 * @property {import('./data.js').Look} look as much of the author's as still applies
 *
 * @typedef {import('./view.js').View & Settings} Question Its `clock` and `group` are never empty, and `from` and `to` are on that clock.
 * @typedef {import('./data.js').Plot} Plot
 */

/** @type {(plot: Plot) => import('./data.js').Panel} */
export const subjectOf = ({ panels }) => panels[panels.length - 1];

/** @type {(kind: string, run: import('./run.js').Run) => import('./run.js').Bands | undefined} */
export const bandsOf = (kind, run) => (kind === 'ticky' || kind === 'threads' ? run[kind] : run.heap);

/** @type {(lists: string[][]) => string[]} */
const inAll = (lists) => lists[0].filter((item) => lists.every((list) => list.includes(item)));

/**
 * A panel without a run cannot change, and holds the others to its clock.
 * @param {Plot} plot
 */
function clocksOf(plot) {
  const { run, clock } = subjectOf(plot);
  if (['heap', 'stacks'].includes(plot.kind) && run?.heap?.numbers) return ['census'];
  if (run === null || run.stored || plot.panels.some((panel) => panel.run === null)) return [clock];
  return inAll(plot.panels.map((panel) => panel.run?.clocks.map(({ name }) => name) ?? [])).filter((name) => name !== 'allocation' || !plot.needs_seconds);
}

/** @param {Plot} plot */
function groupingsOf(plot) {
  if (!plot.ranks) return ['none'];
  const names = inAll(plot.panels.map(({ run }) => (run && !run.closed ? bandsOf(plot.kind, run)?.groupings.map(({ name }) => name) ?? [] : [plot.group])));
  return names.length > 0 ? names.filter((name) => name !== 'stack') : ['none'];
}

/**
 * With --last, nothing earlier than the author's window was kept.
 * @type {(page: import('./data.js').Page, run: import('./run.js').Run | null, view: import('./view.js').View, clock: string) => Pick<Question, 'asked' | 'from' | 'to'>}
 */
function windowOn(page, run, view, clock) {
  if (run === null) return { asked: false, from: view.from, to: view.to };
  const asked = view.asked || (page.asked.last > 0 && view.from === null && view.to === null);
  const given = asked ? run.asked : { ...view, clock: view.clock || run.asked.clock };
  if (clock === 'census' || !run.clocks.some(({ name }) => name === given.clock)) return { asked: false, from: null, to: null };
  const from = given.from === null ? null : convertTime(run, given.from, given.clock, clock, true);
  const earliest = page.asked.last > 0 ? convertTime(run, run.asked.from ?? 0, run.asked.clock, clock, true) : 0;
  return {
    asked: asked && clock === run.asked.clock,
    from: earliest > 0 ? Math.max(from ?? 0, earliest) : from,
    to: given.to === null ? null : convertTime(run, given.to, given.clock, clock),
  };
}

/** @type {(plot: Plot, keys: string[], group?: string) => string[]} */
function keysIn(plot, keys, group) {
  const groupings = plot.panels.flatMap(({ run }) => (run && plot.ranks ? bandsOf(plot.kind, run)?.groupings ?? [] : []))
    .filter(({ name }) => (group === undefined ? name !== 'stack' : name === group));
  const known = new Set(keys.length > 0 ? groupings.flatMap(({ groups }) => groups.map(({ key }) => key)) : []);
  return keys.filter((key) => known.has(key));
}

/**
 * A label or a limit holds only where its axis still measures what the author's did.
 * @type {(page: import('./data.js').Page, plot: Plot, view: import('./view.js').View, sameClock: boolean, sameWindow: boolean) => import('./data.js').Look}
 */
function lookFor({ look, asked }, plot, view, sameClock, sameWindow) {
  const overTime = !['stacks', 'holders', 'history'].includes(plot.kind);
  const sameValues = plot.kind === asked.kind && (view.style === 'percent' && plot.styles) === (asked.style === 'percent' && plot.styles);
  return {
    log: look.log && overTime,
    subtitle: plot.kind === asked.kind ? look.subtitle : null,
    x_label: overTime && sameClock ? look.x_label : null,
    y_label: overTime && sameValues ? look.y_label : null,
    x_max: overTime && sameClock && sameWindow && !view.unlimited ? look.x_max : 0,
    y_max: overTime && sameValues && !(view.style === 'percent' && plot.styles) && !view.unlimited ? look.y_max : 0,
  };
}

/** @type {(page: import('./data.js').Page, plot: Plot, view: import('./view.js').View) => Question} */
export function questionFor(page, plot, view) {
  const { run, clock: own } = subjectOf(plot);
  const [clocks, groupings] = [clocksOf(plot), groupingsOf(plot)];
  const clock = [view.clock, run?.asked.clock ?? own, clocks[0]].find((name) => clocks.includes(name)) ?? own;
  const group = [view.group, plot.group, groupings[0]].find((name) => groupings.includes(name)) ?? 'none';
  const window = windowOn(page, run, view, clock);
  const [hide, only] = [keysIn(plot, view.hide, group), keysIn(plot, run?.closed ? [] : view.only, group)];
  const skip = plot.ranks && run ? view.skip : 0;
  const sameClock = run === null || clock === run.asked.clock || clock === 'census';
  const sameWindow = window.asked || (window.from === null && window.to === null && (run?.asked.from ?? run?.asked.to ?? null) === null);
  const sameBands = !plot.ranks || (group === plot.group && skip === page.asked.skip && `${hide}|${only}` === `${page.asked.hide}|${page.asked.only}`);
  const look = lookFor(page, plot, view, sameClock, sameWindow);
  return {
    ...view, ...window, clock, clocks, group, groupings, hide, only, skip, look,
    // A command takes JSON as it is unless an option asks for more, whereas the page always ranks.
    sort: run?.stored && view.sort === '' && run.heap?.order === 'none' ? 'size' : view.sort,
    style: look.log ? 'lines' : plot.styles ? view.style : 'area',
    authors: sameClock && sameWindow && sameBands,
    dormant: keysIn(plot, [...view.hide, ...view.only]).length - keysIn(plot, [...view.hide, ...view.only], group).length,
  };
}

/**
 * The view after a change that was made in terms of the question. Keys that the question did not show are kept.
 * @type {(view: import('./view.js').View, question: Question, change: Partial<import('./view.js').View>) => Partial<import('./view.js').View>}
 */
export function changeOfView(view, question, change) {
  /** @param {'hide' | 'only'} list */
  const merged = (list) => (change[list] ? [...view[list].filter((key) => !question[list].includes(key)), ...change[list]] : view[list]);
  return { ...('from' in change && { clock: question.clock, asked: false }), ...change, hide: merged('hide'), only: merged('only') };
}
