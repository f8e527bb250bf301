/** The command that draws a view. */
import { plainNumber, USUAL_BANDS } from './view.js';

/** @param {string} word */
function forShell(word) {
  return /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {import('./data.js').Profile} profile
 * @param {import('./view.js').View} view
 * @param {string[]} more options that choose the chart
 */
export function commandFor(profile, view, more) {
  const ranks = !more.includes('--chart');
  const words = [...profile.command, ...more];
  /** @type {(option: string, value: string | number | null, usual?: string | number) => void} */
  const add = (option, value, usual) => {
    if (value !== null && value !== usual) words.push(option, typeof value === 'number' ? plainNumber(value) : value);
  };
  add('--clock', view.clock, profile.clocks.length === 1 ? view.clock : 'program');
  add('--from', view.from);
  add('--to', view.to);
  if (ranks) {
    add('--group-by', view.group, 'none');
    add('--sort', view.sort, '');
    add('--bands', view.bands, USUAL_BANDS);
    add('--skip', view.skip, 0);
    add('--style', view.style, 'area');
    view.hide.forEach((key) => add('--hide', key));
    view.only.forEach((key) => add('--only', key));
  }
  return [...words, '-o', 'figure.svg'].map(forShell).join(' ');
}
