/** The words around the chart: its heading, its legend, and the card of the band that is selected. */
import { changesBetween, familyOf, membersOf } from './comparison.js';
import { breakable, button, element, swatch } from './dom.js';
import { focusNext } from './focus.js';
import { isGrowing, knownRate } from './growth.js';
import { overlaysOf } from './marks.js';
import { showChange, showRate, showValue } from './notation.js';
import { openBand } from './pointing.js';
import { bandsOf, subjectOf } from './question.js';
import { REMAINDER } from './stack.js';
import { isFound, sparkline } from './table.js';

/**
 * @typedef {import('./rank.js').Series} Entry
 * @typedef {import('./screen.js').Screen} Screen
 */

const NAMED_BANDS = 3;

/** @param {Screen} screen */
function subjectWords({ plot, question: { group }, lead: { panel, timeline } }) {
  if (plot.kind !== 'heap' || timeline === null || group === plot.group) return panel.subject;
  const by = group === 'none' ? timeline.run.heap?.breakdown : group.replace('own', 'own code').replace('-', ' ');
  return by ? `Heap by ${by}` : 'Heap profile';
}

/** @param {Screen} screen */
function movedMost({ question, comparison, plot, lead: { answer: { all, total }, notation, timeline } }) {
  if (plot.kind !== 'heap' || timeline === null || question.authors) return null;
  const moves = comparison
    ? comparison.rows.map(({ name, before, after }) => ({ name, change: after.mean - before.mean })).filter(({ change }) => Math.abs(change) >= 0.005 * total.mean)
    : all.filter(({ change }) => change > 0.01 * total.peak && (question.from ?? question.to) !== null).sort((one, other) => other.change - one.change);
  const words = moves.slice(0, NAMED_BANDS).map(({ name, change }) => `${name.title} (${showChange(notation, change)})`).join(', ');
  return words && element('p', { class: 'bold' }, `${comparison ? 'The mean changed most for' : 'Rose most in this window'}: ${words}`);
}

/** @param {Screen} screen */
export function heading(screen) {
  const { question: { look, from, to, authors }, lead: { answer, panel, timeline }, plot } = screen;
  if (panel.builds) return [];
  const growing = answer.all.filter(isGrowing).sort((one, other) => knownRate(other) - knownRate(one)).slice(0, NAMED_BANDS);
  const leaks = [answer.byLive && answer.live && isGrowing(answer.live) && 'live data as a whole', ...growing.map(({ name }) => [name.title, name.location].filter(Boolean).join(' at '))]
    .filter(Boolean).join('; ') || (isGrowing(answer.total) && 'all bands together');
  const whose = panel !== subjectOf(plot) && `${panel.name}: `;
  return [
    look.subtitle && element('p', {}, look.subtitle),
    (look.subtitle !== '' || !authors) && element('p', { class: 'muted' }, element('b', { class: 'subject' }, subjectWords(screen)), whose,
      timeline === null && (from ?? to) !== null && 'Whole run: ', element('span', { id: 'figures' }, screen.headline)),
    movedMost(screen),
    leaks && element('p', { class: 'alert' }, `Growing: ${leaks}`),
  ];
}

/** @type {(screen: Screen, series: Entry, figure: string, index: number) => HTMLElement} */
function legendRow(screen, series, figure, index) {
  const { plot, question, lead, colourOf } = screen;
  const { key, title, detail } = series.name;
  const opens = key === REMAINDER && plot.ranks && lead.timeline !== null;
  const row = button(`legend-${index}`, () => openBand(screen, key), swatch(colourOf(key)),
    element('span', { class: 'name' }, element('span', {}, title),
      element('small', { class: 'detail' }, isGrowing(series) && element('b', { class: 'alert' }, '↗ growing '), opens ? 'click to open' : !title.includes(`(${detail})`) && detail)),
    element('span', { class: 'cell' }, figure));
  row.setAttribute('aria-pressed', String(key === question.band));
  row.classList.toggle('found', question.search !== '' && isFound(screen, series.name));
  row.title = title;
  row.dataset.key = key;
  return row;
}

/** @type {(screen: Screen, pane: import('./screen.js').Pane) => import('./stack.js').Column<Entry>} */
const legendColumn = ({ question }, { answer: { columns } }) => columns.find((column) => column.heading === 'change' && question.sort === 'change') ?? columns[0];

/** @param {Screen} screen */
export function legend(screen) {
  const { plot, question, panes, lead, paired } = screen;
  /** @type {(pane: import('./screen.js').Pane | undefined, key: string) => string} */
  const figureOf = (pane, key) => {
    const series = pane && [...pane.answer.bands, ...pane.answer.all].find(({ name }) => name.key === key);
    return pane && series ? legendColumn(screen, pane).text(series) : '–';
  };
  const sides = plot.panels.map((panel) => panes.find((pane) => pane.panel === panel));
  const listed = (paired ? [...panes].reverse() : panes).flatMap((pane) => pane.answer.bands.map((series) => ({ pane, series })))
    .filter(({ series }, i, all) => all.findIndex((other) => other.series.name.key === series.name.key) === i);
  return [
    element('small', { class: 'heading' }, legendColumn(screen, lead).heading, paired && (plot.panels[0].run === null && !question.authors ? ', before (whole run) and now' : ', before and now'),
      lead.timeline === null && !lead.panel.builds && ', whole run'),
    ...overlaysOf(screen, lead).map(({ label, dashes }) => element('p', {}, element('span', { class: dashes ? 'stroke dashed' : 'stroke' }), label)),
    ...listed.map(({ pane, series }, i) => legendRow(screen, paired && pane.panel !== subjectOf(plot) ? { ...series, growth: null } : series,
      (paired ? sides : [pane]).map((side) => figureOf(side, series.name.key)).join(' → '), i)),
  ];
}

/** @type {(pane: import('./screen.js').Pane, series: Entry) => string} */
function showGrowth({ notation }, series) {
  return series.growth === null ? '' : [series.growth.trend.replaceAll('-', ' '), isGrowing(series) && showRate(notation, series.growth.rate)].filter(Boolean).join(' ');
}

/**
 * Beside a baseline, a card is about the band's whole family, before and after, as the table's row is.
 * @type {(screen: Screen, series: Entry) => import('./comparison.js').Change | undefined}
 */
function changeOf({ plot, panes, paired }, series) {
  const [before, after] = plot.panels.map((panel) => panes.find((one) => one.panel === panel && one.timeline !== null)?.answer);
  return paired && plot.panels[0].run !== null ? changesBetween(before, after).find(({ name }) => familyOf(name) === familyOf(series.name)) : undefined;
}

/** @type {(screen: Screen, pane: import('./screen.js').Pane, series: Entry, change: ReturnType<typeof changeOf>) => Record<string, string>} */
function cardFigures({ plot }, pane, series, change) {
  if (!change) return { ...Object.fromEntries(pane.answer.columns.map((column) => [column.heading, column.text(series)])), growth: showGrowth(pane, series) };
  /** @param {'mean' | 'peak'} figure */
  const moved = (figure) => `${showValue(pane.notation, change.before[figure])} → ${showValue(pane.notation, change.after[figure])} (${
    showChange(pane.notation, change.after[figure] - change.before[figure])})`;
  const several = Math.max(change.before.members.length, change.after.members.length) > 1;
  return { 'figures of': several ? change.name.title : '', mean: moved('mean'), peak: moved('peak'), 'growth now': pane.panel === subjectOf(plot) ? showGrowth(pane, series) : '' };
}

/** @type {(screen: Screen, pane: import('./screen.js').Pane, name: import('./run.js').Name, keys: string[]) => import('./dom.js').Child[]} */
function cardButtons({ page, plot, question, go }, { timeline }, { key, stack }, keys) {
  const acts = plot.ranks && timeline !== null && key !== REMAINDER;
  const hasStacks = page.tabs.some(({ plots }) => plots[0]?.kind === 'stacks' && plots[0].panels[0]?.run === timeline?.run);
  return [
    acts && !timeline.run.closed && button('isolate', () => go({ only: keys, skip: 0 }), 'Isolate'),
    acts && button('hide', () => go({ hide: [...question.hide, ...keys], band: '' }), 'Hide'),
    acts && stack && hasStacks && button('to-stack', () => {
      focusNext('#flame .selected');
      go({ tab: 'stacks', census: null, frame: '' });
    }, 'See its stack'),
    button('close', () => {
      focusNext(`#legend [data-key="${CSS.escape(key)}"]`);
      go({ band: '' });
    }, 'Close'),
  ];
}

/** @param {Screen} screen */
export function card(screen) {
  const { plot, question, panes, colourOf } = screen;
  const [found] = [...panes].reverse().flatMap((one) => one.answer.all.filter(({ name }) => name.key === question.band).map((series) => ({ pane: one, series })));
  if (!found) return [];
  const { pane, series, series: { name } } = found;
  const frames = (pane.timeline && bandsOf(plot.kind, pane.timeline.run)?.frames) ?? [];
  const change = changeOf(screen, series);
  const facts = {
    source: name.location,
    ...cardFigures(screen, pane, series, change),
    'full name': name.key !== name.title && plot.ranks && name.key,
    'called by': (name.stack ?? []).slice(1).map((frame) => `${frames[frame].label}  ${frames[frame].location}`).join('\n'),
    about: name.stack ? '' : name.detail,
    module: [name.module, name.package].filter(Boolean).join(' in '),
    type: [name.type, name.closure_type].filter(Boolean).join(', '),
  };
  return [
    element('h2', {}, swatch(colourOf(name.key)), ...breakable(name.title)),
    element('dl', {}, ...Object.entries(facts).flatMap(([term, text]) => (text ? [element('dt', {}, term), element('dd', {}, ...breakable(text))] : []))),
    sparkline(pane.answer.times, series, colourOf(name.key), 300),
    ...cardButtons(screen, pane, name, change ? membersOf(change) : [name.key]),
  ];
}
