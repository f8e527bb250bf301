/** What the C program put in the page. page_data.c and page_plots.c are the other half of this contract. */
import { loadLeakRule } from './growth.js';
import { historyPlots } from './history.js';

/**
 * @typedef {object} Name A band, under one grouping.
 * @property {string} key
 * @property {string} label
 * @property {string} title no other band of its grouping has the same
 * @property {string} [detail]
 * @property {string} [location]
 * @property {string} [module]
 * @property {string} [package]
 * @property {string} [type]
 * @property {string} [closure_type]
 * @property {number[]} [stack] indexes of frames, the innermost first
 *
 * @typedef {{ label: string, module: string, location: string }} Frame
 * @typedef {{ name: string, groups: Name[], of_band: number[] }} Grouping
 * @typedef {{ name: string, times: number[], seconds: number[], markers: number[] }} Clock
 * @typedef {'biography' | 'era' | 'none'} NaturalOrder
 *
 * @typedef {object} Panel One chart as the C program sketched it.
 * @property {string} name
 * @property {string} headline
 * @property {string} subject
 * @property {boolean} marks_peak
 * @property {string} quantity
 * @property {string} clock
 * @property {'stack' | 'nested' | 'stems'} form
 * @property {boolean} stepped
 * @property {import('./notation.js').Notation} notation
 * @property {number[]} times
 * @property {number[]} intervals empty unless the values are amounts, which are shown as rates
 * @property {(Name & { colour?: string, trend: string, rate: number | null, values: number[] })[]} bands
 * @property {{ time: number, label: string, noted: boolean }[]} markers
 * @property {{ label: string, times: number[], values: number[] }[]} overlays
 * @property {{ label: string, facts: string[] }[]} [builds] for a history: one for each time
 *
 * @typedef {object} Censuses Every band of a heap, to be grouped and ranked here.
 * @property {number} censuses how many the log has; the page may have fewer
 * @property {number} band_count
 * @property {number} trace
 * @property {boolean} judged whether the leak rule applies
 * @property {NaturalOrder} order
 * @property {string[]} markers
 * @property {Frame[]} frames
 * @property {Clock[]} clocks
 * @property {Grouping[]} groupings
 * @property {Float64Array[]} values by band, and then by census
 *
 * @typedef {Censuses & import('./notation.js').Notation & { panel: Panel, leakRule: import('./growth.js').LeakRule | null }} Profile
 * Series over time. Without the leak rule, it is a panel's, whose bands and their order are settled.
 *
 * @typedef {object} Plot
 * @property {string} name among the several of a tab
 * @property {string} about
 * @property {string} file
 * @property {boolean} ranks whether its command takes --hide and the like
 * @property {boolean} styles
 * @property {boolean} bare its series are the page's heap
 * @property {Panel[]} panels the subject last
 * @property {Profile[]} profiles one for each
 *
 * @typedef {{ name: string, label: string, json: string, options: string[], plots: Plot[] }} Tab
 * @typedef {{ x_label: string | null, y_label: string | null, x_max: number, y_max: number, log: boolean, headline: boolean }} Look
 * @typedef {{ refresh: number, start: string, words: string[], look: Look, spare: string[], tabs: Tab[], heap: Profile | null }} Page
 */

/**
 * Each value is its difference from the one before, with the sign in the lowest bit, seven bits to
 * a byte. Arithmetic stands in for shifts, which stop at 32 bits.
 * @param {Uint8Array} bytes
 * @param {number} bands
 * @param {number} rows
 */
function decodeValues(bytes, bands, rows) {
  const all = new Float64Array(bands * rows);
  for (let cell = 0, at = 0; cell < all.length; cell++) {
    const negative = bytes[at] & 1;
    let size = (bytes[at] & 127) >> 1;
    for (let scale = 64; bytes[at++] > 127; scale *= 128) size += (bytes[at] & 127) * scale;
    all[cell] = (cell % rows === 0 ? 0 : all[cell - 1]) + (negative ? -size : size);
  }
  return Array.from({ length: bands }, (_, band) => all.subarray(band * rows, (band + 1) * rows));
}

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

/**
 * Bands of one title get the first of these that differs between them.
 * @param {Name[]} names
 */
function tellApart(names) {
  /** @type {Map<string, Name[]>} */
  const byTitle = new Map();
  for (const name of names) (byTitle.get(name.title) ?? byTitle.set(name.title, []).get(name.title))?.push(name);
  for (const alike of [...byTitle.values()].filter(({ length }) => length > 1)) {
    const field = /** @type {const} */ (['module', 'detail', 'location'])
      .find((one) => new Set(alike.map((name) => name[one])).size === alike.length) ?? 'key';
    for (const name of alike.filter((one) => one[field])) name.title += ` (${name[field]})`;
  }
}

/** @type {(panel: Panel) => Profile} */
function profileOf(panel) {
  const { times, intervals, bands, markers } = panel;
  tellApart(bands);
  return {
    ...panel.notation, panel, leakRule: null, censuses: times.length, band_count: bands.length, trace: 0, judged: false, order: 'none', frames: [],
    markers: markers.map(({ label }) => label),
    clocks: [{ name: panel.clock, times, seconds: times, markers: markers.map(({ time }) => time) }],
    groupings: [{ name: 'none', groups: bands, of_band: bands.map((_, i) => i) }],
    values: bands.map(({ values }) => Float64Array.from(values, (value, i) => (intervals.length === 0 ? value : intervals[i] && value / intervals[i]))),
  };
}

/**
 * The stream has JSON, a zero byte, and the values.
 * @type {(panel: Panel) => Promise<Profile>}
 */
async function loadHeap(panel) {
  const bytes = await inflate('profile');
  const end = bytes.indexOf(0);
  /** @type {Censuses} */
  const heap = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  heap.values = decodeValues(bytes.subarray(end + 1), heap.band_count, heap.clocks[0].times.length);
  heap.groupings.forEach(({ groups }) => tellApart(groups));
  return { ...heap, ...panel.notation, panel, leakRule: await loadLeakRule(bytesIn('leak-rule')) };
}

/** @returns {Promise<Page>} */
export async function loadPage() {
  /** @type {Page} */
  const page = { ...JSON.parse(new TextDecoder().decode(await inflate('plots'))), heap: null };
  for (const tab of page.tabs) {
    if (tab.json && tab.name === 'history') tab.plots = historyPlots(JSON.parse(tab.json), tab.plots[0], page.words.join(' ').includes('--units decimal'));
    for (const plot of tab.plots) {
      if (plot.bare) page.heap = await loadHeap(plot.panels[0]);
      plot.profiles = plot.bare && page.heap ? [page.heap] : plot.panels.map(profileOf);
    }
  }
  return page;
}
