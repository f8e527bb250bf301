/** The one explorer that serves every tab. It moves to the tab that is shown, and is drawn from that tab's screen. */
import { commandFor, commandOf } from './command.js';
import { choices, controls, restrictions } from './controls.js';
import { button, element, fill, part } from './dom.js';
import { keepingFocus } from './focus.js';
import { holderGraph } from './kinds/holders.js';
import { bandWithKey, censusControls, chooseCensus, flameGraph, storedFlameGraph } from './kinds/stacks.js';
import { card, heading, legend } from './legend.js';
import { drawPlots } from './plot.js';
import { makePointable } from './pointing.js';
import { screenFor } from './screen.js';
import { bandTable, PAGE_ROWS } from './table.js';

/** @typedef {import('./screen.js').Screen} Screen */

const CHART_HELP = 'A chart over time. Use the arrow keys to read its values. To zoom, press Enter at the start and again at the end.';
const NOTHING_HERE = 'This view holds no sample, or no band. Undo one of the choices below.';

/** Its parts are in reading order. */
export function buildExplorer() {
  /** @type {(id: string, style?: string) => HTMLElement} */
  const box = (id, style = '') => element('div', { id, class: style });
  const copy = button('copy', () => {
    getSelection()?.selectAllChildren(part('command'));
    navigator.clipboard?.writeText(part('command').textContent ?? '').then(() => { copy.textContent = 'Copied'; }, () => {});
  }, 'Copy command');
  part('tabs').after(
    element('div', { id: 'explorer' }, box('runs'), box('headline'), box('controls', 'bar'), box('restrictions', 'bar'),
      element('div', { id: 'figure' }, element('div', { id: 'chart', tabindex: '0', role: 'application', 'aria-label': CHART_HELP }),
        element('div', {}, element('div', { id: 'selection', tabindex: '-1', role: 'group', 'aria-label': 'The selected band' }), box('legend'))),
      box('flame'), element('div', { id: 'repeat' }, element('code', { id: 'command' }), copy)),
    element('div', { id: 'finder' }, element('input', { id: 'search', type: 'search', placeholder: 'Search', 'aria-label': 'Search' }), box('table')));
}

/**
 * Empties the explorer, and puts it in `section`. The search comes before a tree, and otherwise before the tables.
 * @type {(section: HTMLElement, tab: import('./data.js').Tab, plot: import('./data.js').Plot | undefined, go: Screen['go']) => void}
 */
export function placeExplorer(section, tab, plot, go) {
  const isTree = plot?.kind === 'stacks' || plot?.kind === 'holders';
  if (part('explorer').parentElement !== section) {
    section.prepend(part('explorer'));
    (isTree ? part('restrictions') : part('explorer')).after(part('finder'));
  }
  ['headline', 'controls', 'restrictions', 'chart', 'legend', 'selection', 'flame', 'table'].forEach((id) => fill(part(id), []));
  part('explorer').hidden = !plot;
  part('figure').hidden = part('repeat').hidden = true;
  part('finder').hidden = tab.plots.length === 0;
  fill(part('runs'), [
    plot?.name && (choices('Benchmark', tab.plots.map(({ name }) => name), plot.name, (run) => go({ run })) || element('h2', {}, plot.name)),
    plot?.about && element('p', { class: plot.name ? '' : 'bold' }, plot.about),
  ]);
}

/** @param {string} command empty for none */
function showCommand(command) {
  part('command').textContent = command;
  part('copy').textContent = 'Copy command';
  part('repeat').hidden = command === '';
}

/** @type {(screen: Screen, rows?: number) => void} */
function drawBandTable(screen, rows = PAGE_ROWS) {
  fill(part('table'), bandTable(screen, rows, () => keepingFocus(() => drawBandTable(screen, 4 * rows))));
}

/** @param {Screen} screen */
function drawChart(screen) {
  part('figure').hidden = false;
  const plots = drawPlots(screen, part('chart').clientWidth);
  fill(part('headline'), heading(screen));
  fill(part('chart'), screen.plot.panels.flatMap((panel, _, { length }) => {
    const svg = plots.find(({ pane }) => pane.panel === panel)?.svg.node();
    const remark = !svg ? 'nothing in this view' : screen.paired && panel.run === null ? 'whole run' : '';
    return [length > 1 ? element('h3', { class: svg ? '' : 'blank' }, panel.name, remark && element('span', { class: 'muted' }, ` ${remark}`)) : null, svg];
  }));
  makePointable(part('chart'), plots);
  fill(part('legend'), legend(screen));
  fill(part('selection'), card(screen));
  const changesAreSettled = screen.plot.baselines.length > 0 && screen.comparison === null && screen.compared && !screen.plot.name;
  if (screen.lead.timeline !== null && !changesAreSettled) drawBandTable(screen);
}

/** @type {(steering: import('./screen.js').Steering, given: Map<string, string>) => Screen | null} */
function drawStacks(steering, given) {
  const selected = bandWithKey(steering.plot.panels[0].run, steering.question.band);
  const choice = chooseCensus(steering, selected);
  const screen = choice && screenFor(choice.steering, given);
  if (choice && screen) {
    fill(part('controls'), [...censusControls(choice), ...controls(steering)]);
    fill(part('flame'), flameGraph(screen, selected));
  }
  return screen;
}

/** @type {(steering: import('./screen.js').Steering, given: Map<string, string>) => Screen | null} */
export function drawExplorer(steering, given) {
  fill(part('controls'), controls(steering));
  const screen = steering.plot.kind === 'stacks' ? drawStacks(steering, given) : screenFor(steering, given);
  fill(part('restrictions'), restrictions(steering, screen));
  if (screen === null) fill(part('headline'), [element('p', {}, NOTHING_HERE)]);
  else if (steering.plot.kind !== 'stacks') drawChart(screen);
  showCommand(screen ? commandFor(screen) : '');
  return screen;
}

/**
 * A tree that was read from JSON, or taken from a process.
 * @type {(page: import('./data.js').Page, tab: import('./data.js').Tab, view: import('./view.js').View, go: Screen['go']) => void}
 */
export function drawStoredTree(page, tab, view, go) {
  const [[plot], json] = [tab.plots, JSON.parse(tab.json)];
  const steering = { view, go, notation: { decimal: page.asked.decimal, unit: '' } };
  fill(part('flame'), plot.kind === 'holders' ? holderGraph(json.nodes, steering) : storedFlameGraph(json, steering));
  showCommand(commandOf(plot, plot.file, plot.baselines.flatMap((path) => ['--baseline', path])));
}
