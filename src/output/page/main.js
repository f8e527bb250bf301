/** Draws the page anew whenever its view changes. */
import { answerView } from './answer.js';
import { colourChooser } from './colours.js';
import { commandFor } from './command.js';
import { controls, restrictions } from './controls.js';
import { loadProfile } from './data.js';
import { button, element, part } from './dom.js';
import { flameGraph } from './flame.js';
import { headline, legend, selection } from './legend.js';
import { drawPlot } from './plot.js';
import { makePointable } from './pointing.js';
import { bandTable } from './table.js';
import { showTab } from './tabs.js';
import { fragmentOf, parseView } from './view.js';

const CHART_HELP = 'The heap over time. Arrow keys read each census; Enter at one and then at another zooms.';

/** @type {(id: string, children: import('./dom.js').Child[]) => void} */
function fill(id, children) {
  part(id).replaceChildren(...element('div', {}, ...children).childNodes);
}

/** @param {() => void} draw */
function keepingFocus(draw) {
  const id = document.activeElement?.id;
  draw();
  if (id && document.activeElement?.id !== id) (document.getElementById(id) ?? part('chart')).focus({ preventScroll: true });
}

/** Puts the parts that are drawn here in place of the static ones. */
function buildSections() {
  /** @type {(id: string, style?: string) => HTMLElement} */
  const box = (id, style = '') => element('div', { id, class: style });
  part('tab-heap').replaceChildren(
    box('headline'), box('controls', 'bar'), box('restrictions', 'bar'),
    element('div', { class: 'figure' },
      element('div', {}, element('div', { id: 'chart', tabindex: '0', role: 'application', 'aria-label': CHART_HELP }),
        element('p', { class: 'muted hint' }, 'Drag to zoom · click a band for its source · click the grey to open it · Back undoes'), box('selection')),
      box('legend')),
    element('input', { id: 'search', type: 'search', placeholder: 'Search names, callers, modules and files', 'aria-label': 'Search bands' }),
    box('table'));
  document.getElementById('tab-stacks')?.replaceChildren();
  const copy = button('copy', () => {
    getSelection()?.selectAllChildren(part('command'));
    navigator.clipboard?.writeText(part('command').textContent ?? '').then(() => { copy.textContent = 'Copied'; }, () => {});
  }, 'Copy command');
  part('tabs').after(element('div', { class: 'command' }, element('code', { id: 'command' }), copy));
}

/** @param {import('./dom.js').Screen} screen */
function drawHeap(screen) {
  const plot = drawPlot(screen, part('chart').clientWidth);
  const drawTable = () => keepingFocus(() => fill('table', bandTable(screen, drawTable)));
  fill('headline', headline(screen));
  fill('chart', [plot.svg.node() ?? '']);
  makePointable(part('chart'), plot, screen);
  fill('legend', legend(screen));
  fill('selection', selection(screen));
  drawTable();
}

/** @type {(profile: import('./data.js').Profile, chooser: ReturnType<typeof colourChooser>) => void} */
function drawView(profile, chooser) {
  const view = parseView(location.hash.slice(1), profile);
  /** @param {Partial<import('./view.js').View>} change */
  const go = (change) => {
    location.hash = fragmentOf({ ...view, ...change });
    if (change.band) requestAnimationFrame(() => part('selection').scrollIntoView({ block: 'nearest' }));
  };
  const section = showTab(view.tab, (tab) => go({ tab }));
  const [heap, stacks] = ['tab-heap', 'tab-stacks'].map((id) => section.id === id);
  const answer = answerView(profile, stacks ? { ...view, group: 'none', skip: 0, hide: [], only: [] } : view);
  const screen = answer && { profile, view, answer, go, colourOf: chooser(answer.bands.map(({ name }) => name.key)) };
  part('command').textContent = commandFor(profile, heap || stacks ? view : parseView('', profile), JSON.parse(section.dataset.options ?? '[]'));
  part('copy').textContent = 'Copy command';
  fill('controls', controls({ profile, view, go }));
  fill('restrictions', restrictions({ profile, view, go }));
  const search = /** @type {HTMLInputElement} */ (part('search'));
  search.value = view.search;
  search.oninput = () => location.replace(`#${fragmentOf({ ...view, search: search.value })}`);
  if (screen && heap) drawHeap(screen);
  if (screen && stacks) fill(section.id, flameGraph(screen));
  if (!screen) ['headline', 'chart', 'legend', 'selection', 'table'].forEach((id) => fill(id, [id === 'chart' && 'This view holds no census, or no band.']));
  Object.assign(window, { hp2chart: { view, answer } });
}

/**
 * A page that is being rewritten reloads, but not under the reader's hands.
 * @param {number} seconds
 */
function keepFresh(seconds) {
  let touched = 0;
  for (const type of ['pointerdown', 'pointermove', 'keydown', 'wheel']) addEventListener(type, () => { touched = Date.now(); }, true);
  setInterval(() => Date.now() - touched > 3000 && location.reload(), 1000 * Math.max(seconds, 1));
}

async function start() {
  const settings = JSON.parse(part('settings').textContent ?? '');
  let draw = () => {
    showTab(new URLSearchParams(location.hash.slice(1)).get('tab') ?? '', (tab) => { location.hash = `tab=${tab}`; });
  };
  if (settings.refresh > 0) keepFresh(settings.refresh);
  if (document.getElementById('profile')) {
    const profile = await loadProfile(part('profile').textContent ?? '', part('leak-rule').textContent ?? '');
    const chooser = colourChooser(settings);
    buildSections();
    draw = () => keepingFocus(() => drawView(profile, chooser));
  }
  addEventListener('hashchange', draw);
  addEventListener('resize', draw);
  draw();
}

start();
