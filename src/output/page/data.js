/** What the C program put in the page. page_data.c is the other half of this contract. */
import { loadLeakRule } from './growth.js';

/**
 * @typedef {object} Name A band, under one grouping.
 * @property {string} key
 * @property {string} label
 * @property {string} title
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
 * @typedef {object} Profile
 * @property {string[]} command the program, its input, and the options that no view changes
 * @property {string} start the first view, as in the URL's fragment
 * @property {number} censuses how many the log has; the page may have fewer
 * @property {number} band_count
 * @property {number} trace
 * @property {boolean} judged whether the leak rule applies
 * @property {boolean} decimal
 * @property {string} unit empty for bytes
 * @property {NaturalOrder} order
 * @property {string[]} markers
 * @property {Frame[]} frames
 * @property {Clock[]} clocks
 * @property {Grouping[]} groupings
 * @property {Float64Array[]} values by band, and then by census
 * @property {import('./growth.js').LeakRule} leakRule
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

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * @param {string} data in base64, a zlib stream: JSON, a zero byte, and the values
 * @param {string} leakRule in base64, WebAssembly
 * @returns {Promise<Profile>}
 */
export async function loadProfile(data, leakRule) {
  const stream = new Blob([bytesOf(data)]).stream().pipeThrough(new DecompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(0);
  const profile = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  profile.values = decodeValues(bytes.subarray(end + 1), profile.band_count, profile.clocks[0].times.length);
  profile.leakRule = await loadLeakRule(bytesOf(leakRule));
  return profile;
}
