/** The command that draws a view. */
import { plainNumber, USUAL_BANDS } from './view.js';

/** @param {string} word */
function forShell(word) {
  return /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {import('./dom.js').Steering} steering
 * @param {import('./data.js').Tab} tab
 */
export function commandFor({ page, plot, profile, view }, tab) {
  const words = ['hp2chart', plot.file, ...page.words, ...tab.options];
  /** @type {(option: string, value: string | number | null, usual?: string | number) => void} */
  const add = (option, value, usual) => {
    if (value !== null && value !== usual) words.push(option, typeof value === 'number' ? plainNumber(value) : value);
  };
  if (!profile.panel.builds) {
    add('--clock', view.clock, page.heap?.clocks.length === 1 || view.clock === 'census' ? view.clock : 'program');
    add('--from', view.from);
    add('--to', view.to);
  }
  if (plot.ranks) {
    add('--group-by', view.group, 'none');
    add('--sort', view.sort, '');
    add('--bands', view.bands, USUAL_BANDS);
    add('--skip', view.skip, 0);
    view.hide.forEach((key) => add('--hide', key));
    view.only.forEach((key) => add('--only', key));
  }
  if (plot.styles) add('--style', view.style, 'area');
  return [...words, ...(plot.ranks && view.reverse ? ['--reverse'] : []), '-o', 'figure.svg'].map(forShell).join(' ');
}
