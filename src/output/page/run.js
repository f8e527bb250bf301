/** One log, as page_run.c encodes it. Every `walls` is in nanoseconds on the wall clock, in order. */

/**
 * @typedef {object} Name A band, under one grouping.
 * @property {string} key
 * @property {string} label
 * @property {string} title no other band of its grouping has the same
 * @property {string} [family] by which two runs are matched, if that is not the key
 * @property {string} [detail]
 * @property {string} [location]
 * @property {string} [module]
 * @property {string} [package]
 * @property {string} [type]
 * @property {string} [closure_type]
 * @property {number[]} [stack] indexes of frames, the innermost first
 * @property {boolean} [renamed]
 * @property {number[]} [painted_by] the numbers of the --color options that match it
 * @property {string} [paint] the colour of the first of them
 *
 * @typedef {{ label: string, module: string, location: string }} Frame
 * @typedef {{ name: string, groups: Name[], of_band: number[] }} Grouping
 * @typedef {'biography' | 'era' | 'none'} NaturalOrder
 * @typedef {{ groupings: Grouping[], frames: Frame[], order?: NaturalOrder }} Bands
 * @typedef {{ walls: Float64Array, sorts: Float64Array, amounts: Float64Array }} Happenings
 * @typedef {Record<'walls' | 'longest' | 'totals' | 'firsts' | 'copied' | 'counts', Float64Array>} Pauses
 * @typedef {{ name: string, walls: Float64Array, readings: Float64Array }} Clock
 *
 * @typedef {object} Censuses
 * @property {number} count how many the log has; the page may have fewer
 * @property {string | null} breakdown
 * @property {boolean} judged whether the leak rule applies
 * @property {boolean} evenly_spaced
 * @property {Float64Array} walls
 * @property {Float64Array[]} values by band, and then by census
 * @property {Float64Array} [numbers] of the censuses, if their times are false
 * @property {Float64Array} [live] the runtime's live bytes at each; 0 where it logged none
 * @property {number} allowance
 * @property {number} least_gap
 * @property {Float64Array} [sizes] the heap size at each, if a census may exceed it
 *
 * @typedef {{ walls: Float64Array, counters: { arity?: number, kinds?: string }[] } & Record<'values' | 'entries' | 'allocd', Float64Array[]>} Ticks
 *
 * @typedef {object} Run
 * @property {string | null} file null if no command can read it again
 * @property {boolean} stored it was rebuilt from JSON
 * @property {boolean} closed its remainder is too large for it to be grouped, or a band isolated
 * @property {boolean} profiled
 * @property {boolean} thinned its events did not all fit
 * @property {number} end
 * @property {{ clock: string, from: number | null, to: number | null }} asked the author's window
 * @property {{ place: string, label: string, time?: number, wall?: number }[]} notes
 * @property {{ labels: string[], walls: Float64Array }} markers
 * @property {Clock[]} clocks
 * @property {{ key: string, label: string, walls: Float64Array, values: Float64Array }[]} gauges
 * @property {Happenings} allocations
 * @property {Bands & Censuses} [heap]
 * @property {Bands & Ticks} [ticky]
 * @property {Bands & Happenings} [threads]
 * @property {Happenings & { exact: boolean }} [sparks]
 * @property {{ generations: Pauses[], waits: Pauses, idle: { walls: Float64Array, lengths: Float64Array } }} [gc]
 */

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

/**
 * Bands of one title get the first of these that differs between them.
 * @param {Name[]} names
 */
export function tellApart(names) {
  for (const alike of [...groupBy(names, ({ title }) => title).values()].filter(({ length }) => length > 1)) {
    const field = /** @type {const} */ (['module', 'detail', 'location'])
      .find((one) => new Set(alike.map((name) => name[one])).size === alike.length) ?? 'key';
    for (const name of alike.filter((one) => one[field])) name.title += ` (${name[field]})`;
  }
}

/**
 * Undoes columns.c. Arithmetic stands in for shifts, which stop at 32 bits.
 * @param {Uint8Array} bytes
 * @returns {Run}
 */
export function decodeRun(bytes) {
  let at = bytes.indexOf(0) + 1;
  /** @param {number} count */
  const unpack = (count) => {
    const column = new Float64Array(count);
    for (let i = 0, value = 0; i < count; i++) {
      const negative = bytes[at] & 1;
      let size = (bytes[at] & 127) >> 1;
      for (let scale = 64; bytes[at++] > 127; scale *= 128) size += (bytes[at] & 127) * scale;
      column[i] = value += negative ? -size : size;
    }
    return column;
  };
  /** @param {Record<string, any>} object */
  const unpackAll = (object) => {
    for (const [key, member] of Object.entries(object)) {
      if (key === 'groupings') member.forEach((/** @type {Grouping} */ { groups }) => tellApart(groups));
      else if (member?.packed !== undefined) object[key] = unpack(member.packed);
      else if (member !== null && typeof member === 'object') unpackAll(member);
    }
  };
  const run = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at - 1)));
  unpackAll(run);
  return run;
}
