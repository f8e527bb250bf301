/** A band has the colour that it has in the static chart; others get the first that is free. */
import { REMAINDER } from './answer.js';

/** @typedef {{ given: [string, string][], spare: string[] }} Colours */

/**
 * @param {Colours} colours
 * @returns {(shown: string[]) => (key: string) => string} for the keys of one view
 */
export function colourChooser({ given, spare }) {
  const earlier = new Map(given);
  const fixed = new Set(earlier.keys());
  return (shown) => {
    const chosen = new Map();
    const used = new Set();
    const keys = shown.filter((key) => key !== REMAINDER);
    /** @type {(key: string, colour: string) => void} */
    const take = (key, colour) => {
      chosen.set(key, colour);
      earlier.set(key, colour);
      used.add(colour);
    };
    for (const key of [...keys.filter((one) => fixed.has(one)), ...keys]) {
      const colour = earlier.get(key);
      if (colour && (fixed.has(key) || !used.has(colour))) take(key, colour);
    }
    keys.filter((key) => !chosen.has(key))
      .forEach((key, i) => take(key, spare.find((colour) => !used.has(colour)) ?? spare[i % spare.length]));
    return (key) => chosen.get(key) ?? 'var(--remainder)';
  };
}
