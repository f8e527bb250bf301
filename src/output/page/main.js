/** Draws the page anew whenever its view changes. */
import { givenColours } from './colours.js';
import { commandFor } from './command.js';
import { choices, controls, restrictions } from './controls.js';
import { loadPage } from './data.js';
import { button, element, fill, keepingFocus, part } from './dom.js';
import { flameGraph } from './flame.js';
import { holderGraph } from './holders.js';
import { headline, legend, selection } from './legend.js';
import { drawListing } from './listing.js';
import { keepFresh, keptState, restorePlace } from './live.js';
import { drawPlots } from './plot.js';
import { makePointable } from './pointing.js';
import { dormantCount, screenFor, steeringFor } from './screen.js';
import { bandTable, PAGE_ROWS } from './table.js';
import { showTab } from './tabs.js';
import { fragmentOf, parseView } from './view.js';

const CHART_HELP = 'A chart over time. Arrow keys read its values; Enter at one moment and then at another zooms.';

/** One explorer serves every tab, and moves to the one that is shown. Its parts are in reading order. */
function buildExplorer() {
  /** @type {(id: string, style?: string) => HTMLElement} */
  const box = (id, style = '') => element('div', { id, class: style });
  const copy = button('copy', () => {
    getSelection()?.selectAllChildren(part('command'));
    navigator.clipboard?.writeText(part('command').textContent ?? '').then(() => { copy.textContent = 'Copied'; }, () => {});
  }, 'Copy command');
  part('tabs').after(
    element('div', { id: 'explorer' }, box('runs'), box('headline'), box('controls', 'bar'), box('restrictions', 'bar'),
      element('div', { id: 'figure' }, element('div', { id: 'chart', tabindex: '0', role: 'application', 'aria-label': CHART_HELP }),
        element('div', {}, box('selection'), box('legend'))),
      box('flame'), element('div', { id: 'repeat' }, element('code', { id: 'command' }), copy)),
    element('div', { id: 'finder' }, element('input', { id: 'search', type: 'search', placeholder: 'Search', 'aria-label': 'Search' }), box('table')));
}

/** @type {(screen: import('./dom.js').Screen, rows?: number) => void} */
function drawBandTable(screen, rows = PAGE_ROWS) {
  fill(part('table'), bandTable(screen, rows, () => keepingFocus(() => drawBandTable(screen, 4 * rows))));
}

/** @param {import('./dom.js').Screen} screen */
function drawChart(screen) {
  const plots = drawPlots(screen, part('chart').clientWidth);
  fill(part('headline'), headline(screen));
  fill(part('chart'), plots.flatMap(({ svg, screen: { profile } }) => [plots.length > 1 && element('h3', {}, profile.panel.name), svg.node() ?? '']));
  makePointable(part('chart'), plots);
  fill(part('legend'), legend(screen));
  fill(part('selection'), selection(screen));
  if (screen.profile.leakRule) drawBandTable(screen);
}

/** @type {(steering: import('./dom.js').Steering, whole: import('./view.js').View, tab: import('./data.js').Tab, given: Map<string, string>) => import('./dom.js').Screen | null} */
function drawExplorer(steering, whole, tab, given) {
  const stacks = tab.plots.length === 0;
  const asked = stacks ? { ...steering, plot: { ...steering.plot, ranks: false, styles: false }, view: { ...steering.view, group: 'none', skip: 0, hide: [], only: [] } } : steering;
  const screen = screenFor(asked, given, stacks ? 'heap' : tab.name);
  part('command').textContent = commandFor(asked, tab);
  part('copy').textContent = 'Copy command';
  part('figure').hidden = stacks;
  fill(part('controls'), stacks ? [] : controls(asked));
  fill(part('restrictions'), restrictions(asked, stacks ? 0 : dormantCount(asked, whole)));
  if (screen && stacks) fill(part('flame'), flameGraph(screen));
  else if (screen) drawChart(screen);
  else fill(part('headline'), ['This view holds no sample, or no band.']);
  return screen;
}

/**
 * A suite shows a benchmark only once one is chosen. The flame graph is of the heap's plot.
 * @type {(page: import('./data.js').Page, tab: import('./data.js').Tab, run: string) => import('./data.js').Plot | undefined}
 */
function plotFor(page, tab, run) {
  if (tab.name === 'stacks') return page.tabs.flatMap(({ plots }) => plots).find(({ bare }) => bare);
  return tab.plots.find(({ name }) => name === run) ?? (tab.name === 'overview' ? undefined : tab.plots[0]);
}

/** @type {(section: HTMLElement, tab: import('./data.js').Tab, plot: import('./data.js').Plot | undefined, go: import('./dom.js').Steering['go']) => void} */
function placeExplorer(section, tab, plot, go) {
  if (part('explorer').parentElement !== section) {
    section.prepend(part('explorer'));
    section.insertBefore(part('finder'), section.querySelector('.listing'));
  }
  ['headline', 'controls', 'restrictions', 'chart', 'legend', 'selection', 'flame', 'table'].forEach((id) => fill(part(id), []));
  part('explorer').hidden = !plot;
  part('figure').hidden = part('repeat').hidden = !plot?.profiles.length;
  part('finder').hidden = tab.name === 'stacks' || (!plot?.bare && !section.querySelector('.listing')) || tab.name === 'diagnosis';
  section.classList.toggle('redrawn', Boolean(plot?.bare));
  fill(part('runs'), plot?.name ? [choices('Benchmark', tab.plots.map(({ name }) => name), plot.name, (run) => go({ run })) || element('h2', {}, plot.name), element('p', {}, plot.about)] : []);
}

/**
 * Other runs have other times and bands. Other tabs of one log share its window.
 * @type {(view: import('./view.js').View, change: Partial<import('./view.js').View>) => import('./view.js').View}
 */
function changed(view, change) {
  const otherRun = 'run' in change || change.tab?.startsWith('step-');
  return { ...view, ...(otherRun && { from: null, to: null, band: '', hide: [], only: [] }), ...('tab' in change && { by: '', search: '' }), ...change };
}

/** @type {(page: import('./data.js').Page, given: Map<string, string>) => import('./dom.js').Screen | null} */
function drawView(page, given) {
  const view = parseView(location.hash.slice(1), page);
  const tab = page.tabs.find(({ name }) => name === view.tab) ?? page.tabs[0];
  const [section, plot] = [part(`tab-${tab.name}`), plotFor(page, tab, view.run)];
  /** @param {Partial<import('./view.js').View>} change */
  const go = (change) => {
    const wanted = change.band ? 'selection' : change.run && 'explorer';
    if (wanted) addEventListener('hashchange', () => part(wanted).scrollIntoView({ block: 'nearest' }), { once: true });
    location.hash = fragmentOf(changed({ ...view, tab: tab.name }, change));
  };
  showTab(page.tabs, tab, go);
  placeExplorer(section, tab, plot, go);
  const search = /** @type {HTMLInputElement} */ (part('search'));
  search.value = view.search;
  search.oninput = () => location.replace(`#${fragmentOf({ ...view, search: search.value })}`);
  if (!plot?.bare) section.querySelectorAll('.listing').forEach((holder, i) => drawListing(holder, i, tab, { view, go }));
  if (tab.name === 'holders') {
    const notation = { decimal: page.words.join(' ').includes('--units decimal'), unit: '' };
    fill(part('flame'), holderGraph(JSON.parse(tab.json).nodes, { view, go, notation }));
  }
  const screen = plot?.profiles.length ? drawExplorer(steeringFor(page, plot, view, go), view, tab, given) : null;
  Object.assign(window, { hp2chart: { view, answer: screen?.answer ?? null } });
  return screen;
}

async function start() {
  const page = await loadPage();
  const given = new Map([...givenColours(page), ...keptState()?.colours ?? []]);
  /** @type {import('./dom.js').Screen | null} */
  let screen = null;
  let width = innerWidth;
  const draw = () => keepingFocus(() => {
    document.body.style.minHeight = `${scrollY + innerHeight}px`; // so that the page does not jump while it is empty
    screen = drawView(page, given);
  });
  buildExplorer();
  addEventListener('hashchange', draw);
  addEventListener('resize', () => width !== (width = innerWidth) && draw()); // a phone's bar comes and goes as it scrolls
  if (page.refresh > 0) {
    const tab = () => document.querySelector('section:not([hidden])')?.id.slice('tab-'.length);
    keepFresh(page.refresh, () => screen?.answer.bands.map(({ name }) => [`${tab()} ${name.key}`, screen?.colourOf(name.key) ?? '']) ?? []);
  }
  draw();
  restorePlace();
}

start();
