/** What the C program put in the page. page_plots.c is the other half of this contract. */
import { loadLeakRule } from './growth.js';
import { historyPlots } from './kinds/history.js';
import { decodeRun, tellApart } from './run.js';

/**
 * @typedef {import('./run.js').Name & { colour?: string, trend: string, rate: number | null, peak: number, mean: number,
 *   change: number, figure: string, values: number[] }} Sketched A band as the C program drew it.
 *
 * @typedef {object} Panel One chart as the C program sketched it. With a `run` it has no values, since they are worked out for each view.
 * @property {import('./run.js').Run | null} run
 * @property {string} name
 * @property {string} headline
 * @property {string} subject
 * @property {string} heading of its bands' figures
 * @property {string} quantity
 * @property {string} clock
 * @property {'stack' | 'nested' | 'stems'} form
 * @property {boolean} stepped
 * @property {import('./notation.js').Notation} notation
 * @property {number[]} times
 * @property {number[]} intervals empty unless the values are amounts, which are shown as rates
 * @property {Sketched[]} bands
 * @property {{ key: string, colour: string }[]} fixed_colours
 * @property {import('./timeline.js').Marker[]} [markers]
 * @property {import('./stack.js').Overlay[]} [overlays]
 * @property {{ label: string, facts: string[] }[]} [builds] for a history: one for each time
 *
 * @typedef {object} Plot
 * @property {string} kind
 * @property {number} accepts the scopes of the options that its kind takes, as bits
 * @property {boolean} ranks whether its command takes --hide and the like
 * @property {boolean} styles
 * @property {boolean} needs_seconds
 * @property {string} name among the several of a tab
 * @property {number} [urgency] a tab opens on its most urgent plot
 * @property {string} about
 * @property {string | null} file
 * @property {string} group that it opens with
 * @property {string[]} baselines
 * @property {string[]} overlays the keys of gauges
 * @property {Panel[]} panels the subject last
 *
 * @typedef {{ name: string, label: string, json: string, plots: Plot[] }} Tab
 * @typedef {{ x_label: string | null, y_label: string | null, subtitle: string | null, x_max: number, y_max: number, log: boolean }} Look
 *
 * @typedef {object} Asked What the author asked for.
 * @property {string} tab
 * @property {string} kind
 * @property {string} style
 * @property {string} sort
 * @property {boolean} reverse
 * @property {boolean} decimal
 * @property {number} bands
 * @property {number} skip
 * @property {number} trace
 * @property {string[]} hide
 * @property {string[]} only
 * @property {string | null} from as it was typed
 * @property {string | null} to
 * @property {number} last seconds; 0 for no such window
 *
 * @typedef {{ name: string, value: string | null, scope: number }} Option
 * @typedef {{ refresh: number, ending: string, asked: Asked, options: Option[], look: Look, spare: string[], tabs: Tab[],
 *   leakRule: import('./growth.js').LeakRule }} Page
 */

/** @param {string} id of an element that holds base64 */
function bytesIn(id) {
  const text = atob(document.getElementById(id)?.textContent ?? '');
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} id of one that holds a zlib stream */
async function inflate(id) {
  const stream = new Blob([bytesIn(id)]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @returns {Promise<Page>} */
export async function loadPage() {
  const page = JSON.parse(new TextDecoder().decode(await inflate('plots')));
  const runs = await Promise.all([...document.querySelectorAll('script[id^="run-"]')].map(({ id }) => inflate(id).then(decodeRun)));
  for (const tab of page.tabs) {
    for (const panel of tab.plots.flatMap((/** @type {Plot} */ { panels }) => panels)) {
      panel.run = runs[panel.run] ?? null;
      tellApart(panel.bands);
    }
    if (tab.plots[0]?.kind === 'history') tab.plots = historyPlots(JSON.parse(tab.json), tab.plots[0], page.asked.decimal);
  }
  return { ...page, leakRule: await loadLeakRule(bytesIn('leak-rule')) };
}
