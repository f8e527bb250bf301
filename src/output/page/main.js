/** Draws the page anew whenever its view changes. */
import { givenColours } from './colours.js';
import { loadPage } from './data.js';
import { part } from './dom.js';
import { buildExplorer, drawExplorer, drawStoredTree, placeExplorer } from './explorer.js';
import { keepingFocus, watchKeys } from './focus.js';
import { drawListing } from './listing.js';
import { keepFresh, keptState, restorePlace, showEnding } from './live.js';
import { changeOfView, questionFor } from './question.js';
import { showTab } from './tabs.js';
import { firstView, fragmentOf, parseView } from './view.js';

/**
 * An overview shows a benchmark only once one is chosen.
 * @type {(tab: import('./data.js').Tab, run: string) => import('./data.js').Plot | undefined}
 */
function plotFor({ name, plots }, run) {
  const urgencies = plots.map(({ urgency = 0 }) => urgency);
  return plots.find((plot) => plot.name === run) ?? (name === 'overview' ? undefined : plots[urgencies.indexOf(Math.max(...urgencies))]);
}

/**
 * Another log has other times and bands, so it is shown as the author asked. The tabs of one log share all the rest.
 * @type {(page: import('./data.js').Page, view: import('./view.js').View, change: Partial<import('./view.js').View>) => import('./view.js').View}
 */
function changed(page, view, change) {
  const { asked, hide, only, skip } = firstView(page.asked);
  const otherLog = 'run' in change || change.tab?.startsWith('step-');
  return {
    ...view,
    ...('tab' in change && { by: '', search: '', skip: 0 }),
    ...(otherLog && { asked, hide, only, skip, clock: '', group: '', from: null, to: null, band: '' }),
    ...change,
  };
}

/** @type {(page: import('./data.js').Page, given: Map<string, string>) => import('./screen.js').Screen | null} */
function drawView(page, given) {
  const view = location.hash.length > 1 ? parseView(location.hash.slice(1)) : firstView(page.asked);
  const tab = page.tabs.find(({ name }) => name === view.tab) ?? page.tabs[0];
  const [section, plot] = [part(`tab-${tab.name}`), plotFor(tab, view.run)];
  /** @param {Partial<import('./view.js').View>} change */
  const go = (change) => { location.hash = fragmentOf(changed(page, { ...view, tab: tab.name }, change)); };
  showTab(page.tabs, tab, go);
  placeExplorer(section, tab, plot, go);
  const search = /** @type {HTMLInputElement} */ (part('search'));
  search.value = view.search;
  search.oninput = () => location.replace(`#${fragmentOf({ ...view, search: search.value })}`);
  section.querySelectorAll('.listing').forEach((holder, i) => drawListing(holder, i, tab, { view, go }));
  if (tab.json && plot?.kind !== 'history') drawStoredTree(page, tab, view, go);
  if (!plot?.panels.length) return null;
  const question = questionFor(page, plot, view);
  return drawExplorer({ page, plot, question, go: (change) => go(changeOfView(view, question, change)) }, given);
}

async function start() {
  const page = await loadPage();
  const given = new Map([...givenColours(page), ...keptState()?.colours ?? []]);
  /** @type {import('./screen.js').Screen | null} */
  let screen = null;
  let width = innerWidth;
  const draw = () => keepingFocus(() => {
    document.body.style.minHeight = `${scrollY + innerHeight}px`; // so that the page does not jump while it is empty
    screen = drawView(page, given);
    Object.assign(window, { hp2chart: { screen, answer: screen?.lead.answer ?? null } });
  });
  buildExplorer();
  watchKeys();
  addEventListener('hashchange', draw);
  addEventListener('resize', () => width !== (width = innerWidth) && draw()); // a phone's bar comes and goes as it scrolls
  if (page.refresh > 0) keepFresh(page.refresh, () => screen?.lead.answer.bands.map(({ name }) => [`${screen?.plot.kind} ${name.key}`, screen?.colourOf(name.key) ?? '']) ?? []);
  else showEnding(page.ending);
  draw();
  restorePlace();
}

start();
