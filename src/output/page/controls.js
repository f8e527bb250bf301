/** The choices above the chart, and what the view leaves out. */
import { convertTime } from './clocks.js';
import { button, element } from './dom.js';
import { showCount, showCounted, showInstant, showValue } from './notation.js';
import { tallestIn } from './plot.js';
import { bandsOf, subjectOf } from './question.js';
import { lastTime } from './screen.js';
import { SORTS, STYLES, USUAL_BANDS } from './view.js';

/** @typedef {import('./screen.js').Steering} Steering */

/** @type {(label: string, values: string[], current: string, action: (value: string) => void, words?: Record<string, string>) => import('./dom.js').Child} */
export function choices(label, values, current, action, words = {}) {
  const select = element('select', { id: label.replace(' ', '-') },
    ...values.map((value) => element('option', { value }, Object.hasOwn(words, value) ? words[value] : value)));
  select.value = current;
  select.onchange = () => action(select.value);
  return values.length > 1 && element('label', {}, label, select);
}

/** @type {(steering: Steering, run: import('./run.js').Run) => import('./dom.js').Child[]} */
function rankingControls({ plot, question, go }, run) {
  const counts = [...new Set([5, 10, USUAL_BANDS, 30, 60, question.bands])].sort((one, other) => one - other).map(String);
  const natural = (bandsOf(plot.kind, run)?.order ?? 'none') !== 'none';
  const reverse = button('reverse', () => go({ reverse: !question.reverse }), 'Reverse');
  reverse.setAttribute('aria-pressed', String(question.reverse));
  return [
    choices('Group by', question.groupings, question.group, (group) => go({ group, band: '', skip: 0 }), { none: 'band' }),
    choices('Rank by', SORTS.filter((sort) => natural || sort !== 'size'), question.sort === 'size' && !natural ? '' : question.sort,
      (sort) => go({ sort }), { '': natural ? 'usual' : 'size' }),
    reverse,
    choices('Bands', counts, String(question.bands), (bands) => go({ bands: Number(bands) }), { 0: 'all' }),
  ];
}

/** @type {(steering: Steering, run: import('./run.js').Run) => import('./dom.js').Child} */
function clockControl({ question, go }, run) {
  return choices('Clock', question.clocks, question.clock, (clock) => go({
    clock,
    from: question.from === null ? null : convertTime(run, question.from, question.clock, clock, true),
    to: question.to === null ? null : convertTime(run, question.to, question.clock, clock),
  }));
}

/**
 * For a finger, which does not drag. Each moves or scales the window by half its length.
 * @param {Steering} steering
 */
function zoomControls(steering) {
  const { question, go } = steering;
  const last = lastTime(steering);
  const to = Math.min(question.to ?? (question.look.x_max || last), last);
  const from = Math.min(question.from ?? 0, to);
  /** @type {[string, string, number, number][]} */
  const moves = [['earlier', '←', -0.5, -0.5], ['zoom out', '−', -0.5, 0.5], ['zoom in', '+', 0.25, -0.25], ['later', '→', 0.5, 0.5]];
  return question.clock !== 'census' && element('span', { class: 'zoom' }, ...moves.map(([name, sign, ...shares]) => {
    const length = (to - from || last) * (1 + shares[1] - shares[0]);
    const start = Math.max(0, Math.min(from + shares[0] * (to - from), last - length));
    const [early, late] = [start, start + length].map((time) => (question.clock === 'allocation' ? Math.round(time) : Number(time.toPrecision(7))));
    const made = button(name.replace(' ', '-'), () => go(length >= last ? { from: null, to: null } : { from: early, to: late }), sign);
    made.setAttribute('aria-label', name);
    return made;
  }));
}

/** @param {Steering} steering */
export function controls(steering) {
  const { plot, question, go } = steering;
  const { run } = subjectOf(plot);
  return [
    ...(run && plot.ranks ? rankingControls(steering, run) : []),
    run && clockControl(steering, run),
    plot.styles && !question.look.log && choices('Style', STYLES, question.style, (style) => go({ style })),
    plot.kind !== 'stacks' && zoomControls(steering),
  ];
}

/**
 * The author's limits that cut off data in this view.
 * @param {import('./screen.js').Screen} screen
 */
function cutByLimits(screen) {
  const { question: { look, clock }, panes, lead, go } = screen;
  const cuts = [
    look.x_max > 0 && panes.some(({ answer }) => answer.times[answer.times.length - 1] > look.x_max) && `after ${showInstant(lead.notation, clock, look.x_max)}`,
    look.y_max > 0 && tallestIn(screen, panes) > look.y_max && `above ${showValue(lead.notation, look.y_max)}`,
  ].filter(Boolean);
  return cuts.length > 0 && button('unlimit', () => go({ unlimited: true }), `Data ${cuts.join(' and ')} is cut off ×`);
}

/** @param {Steering} steering */
function thinning({ plot }) {
  const runs = plot.panels.flatMap(({ run }) => run ?? []);
  const { heap } = runs.find((run) => run.heap && run.heap.walls.length < run.heap.count) ?? {};
  const ofCensuses = plot.kind === 'heap' || plot.kind === 'stacks';
  const what = ofCensuses ? heap && `Thinned to ${showCount(heap.walls.length)} of ${showCounted(heap.count, 'census', 'censuses')}, keeping the peaks.`
    : runs.some((run) => run.thinned) && 'The log has more events than the page holds.';
  return what && element('span', { class: 'caution', id: 'thinned' }, `${what} The figures here are estimates. Run the command under the chart for exact ones.`);
}

/**
 * Each button undoes what it says.
 * @type {(steering: Steering, screen: import('./screen.js').Screen | null) => import('./dom.js').Child[]}
 */
export function restrictions(steering, screen) {
  const { page, plot, question: { from, to, asked, clock, skip, only, hide, dormant }, go } = steering;
  const { builds, notation } = subjectOf(plot);
  /** @type {(time: number | null, otherwise: string) => string} */
  const moment = (time, otherwise) => (time === null ? otherwise : builds?.[Math.round(time)]?.label ?? showInstant(notation, clock, time));
  const window = `From ${moment(from, 'the start')} to ${moment(to, 'the end')}`;
  return [
    (from ?? to) !== null && (asked && page.asked.last > 0 ? element('span', { class: 'caution' }, `${window}; nothing earlier was kept.`)
      : button('unzoom', () => go({ from: null, to: null }), `${window} ×`)),
    (from ?? to) !== null && subjectOf(plot).run === null &&
      element('span', { class: 'caution' }, `Zooming only magnifies this chart. Its figures and its command are those of ${builds ? 'all the builds' : 'the whole run'}.`),
    skip > 0 && button('unskip', () => go({ skip: 0 }), `Without the first ${showCounted(skip, 'band', 'bands')} ×`),
    only.length > 0 && button('unisolate', () => go({ only: [] }), `Only ${showCounted(only.length, 'band', 'bands')} ×`),
    hide.length > 0 && button('unhide', () => go({ hide: [] }), `${showCounted(hide.length, 'band', 'bands')} hidden ×`),
    screen && plot.kind !== 'stacks' && cutByLimits(screen),
    dormant > 0 && element('span', { class: 'caution' },
      `You hid or isolated ${showCounted(dormant, 'band', 'bands')} that this grouping merges with others. Your choice applies again when you switch back.`),
    screen && plot.baselines.length > 0 && !screen.compared && (plot.panels.length === 1 || plot.panels[0].run === null) &&
      element('span', { class: 'caution' }, 'This view is not compared with the baseline. That is possible only if the baseline is a single log.'),
    thinning(steering),
  ];
}
