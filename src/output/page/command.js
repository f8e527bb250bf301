/** The command that draws a screen. It has every option that shapes it, and none that it would ignore. */
import { overlaysOf } from './marks.js';
import { bandsOf, subjectOf } from './question.js';
import { groupingNamed } from './stack.js';
import { noteTimes } from './timeline.js';
import { plainNumber, USUAL_BANDS } from './view.js';

/** @typedef {import('./screen.js').Screen} Shown */

/** @param {string} word */
function forShell(word) {
  return /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * A name that begins with "-" would be taken for an option.
 * @param {string} file
 */
const asOperand = (file) => (file.startsWith('-') ? `./${file}` : file);

/** @type {(name: string, value: string | number | null, usual?: string | number) => string[]} */
const optionWords = (name, value, usual) => (value === null || value === usual ? [] : [name, typeof value === 'number' ? plainNumber(value) : value]);

/**
 * The panes whose inputs the command reads.
 * @param {Shown} screen
 */
const panesRead = ({ panes, lead, comparison }) => (comparison ? panes : [lead]);

/** @param {Shown} screen */
function baselineWords({ plot, panes, compared, comparison }) {
  const log = comparison ? panes[0].timeline?.run.file : null;
  return compared ? (log ? [log] : plot.baselines).flatMap((path) => ['--baseline', path]) : [];
}

/**
 * Whether an option of the author's means something here. `number` counts the earlier ones of its name.
 * @type {(screen: Shown, option: import('./data.js').Option, number: number) => boolean}
 */
function applies(screen, { name, value, scope }, number) {
  const { plot, question: { look, group } } = screen;
  const drawn = panesRead(screen).flatMap(({ answer }) => answer.bands.map((series) => series.name));
  if ((plot.accepts & scope) !== scope) return false;
  if (name === '--color') return drawn.some((band) => band.painted_by?.includes(number));
  if (name === '--rename') {
    const tables = panesRead(screen).flatMap(({ timeline }) => (timeline && plot.ranks && bandsOf(plot.kind, timeline.run)) || []);
    return [...drawn, ...tables.flatMap((bands) => groupingNamed(bands, group).groups)].some((band) => band.renamed && value?.endsWith(`=${band.label}`));
  }
  if (name === '--include' || name === '--exclude') return plot.kind !== 'history';
  const looks = { '--x-label': look.x_label, '--y-label': look.y_label, '--subtitle': look.subtitle, '--x-max': look.x_max || null, '--y-max': look.y_max || null };
  return !Object.entries(looks).some(([one, setting]) => one === name && setting === null);
}

/** @param {Shown} screen */
function authorsWords(screen) {
  const { options } = screen.page;
  return options.filter((option, i) => applies(screen, option, options.slice(0, i).filter(({ name }) => name === option.name).length))
    .flatMap(({ name, value }) => (value === null ? [name] : [name, value]));
}

/**
 * The notes that fall in the window of every run, each at its time on this clock.
 * @param {Shown} screen
 */
function noteWords(screen) {
  const { plot, question, lead } = screen;
  const subject = subjectOf(plot).run;
  const timelines = panesRead(screen).flatMap(({ timeline }) => timeline ?? []);
  if (!lead.timeline || !subject || question.clock === 'census' || plot.kind === 'stacks') return [];
  const times = timelines.map((timeline) => noteTimes(timeline, subject));
  return lead.timeline.run.notes.flatMap(({ place, label, wall }, i) => {
    const inside = timelines.every(({ holds, read, run }, at) => holds(times[at][i]) && times[at][i] <= read(run.end));
    return inside ? ['--note', `${wall === undefined ? plainNumber(times[0][i]) : place}=${label}`] : [];
  });
}

/** @param {Shown} screen */
function windowWords({ page: { asked }, question, lead: { timeline } }) {
  if (timeline === null) return [];
  const chosen = timeline.run.clocks.length > 1 && !timeline.run.stored && question.clock !== 'census';
  const { from, to } = question.asked ? asked : question;
  return [
    ...optionWords('--clock', chosen ? question.clock : null, 'program'), ...optionWords('--from', from), ...optionWords('--to', to),
    ...optionWords('--last', question.asked && asked.last > 0 ? `${plainNumber(asked.last)}s` : null),
  ];
}

/** @param {Shown} screen */
function rankingWords(screen) {
  const { plot, question, lead } = screen;
  if (!plot.ranks || lead.timeline === null) return [];
  const known = new Set(panesRead(screen).flatMap(({ timeline }) => (timeline && bandsOf(plot.kind, timeline.run)) ?? [])
    .flatMap((bands) => groupingNamed(bands, question.group).groups.map(({ key }) => key)));
  return [
    ...optionWords('--group-by', question.group, 'none'), ...optionWords('--sort', question.sort, ''), ...(question.reverse ? ['--reverse'] : []),
    ...optionWords('--bands', question.bands, USUAL_BANDS), ...optionWords('--skip', question.skip, 0),
    .../** @type {const} */ (['hide', 'only']).flatMap((list) => question[list].filter((key) => known.has(key)).flatMap((key) => [`--${list}`, key])),
  ];
}

/** @param {Shown} screen */
function overlayWords(screen) {
  const keys = screen.plot.overlays.filter((key) => panesRead(screen).every((pane) => overlaysOf(screen, pane).some((overlay) => overlay.key === key)));
  return optionWords('--overlay', keys.join(','), '');
}

/** @type {(plot: import('./data.js').Plot, file: string | null, words: string[]) => string} */
export function commandOf(plot, file, words) {
  if (file === null) return '';
  return ['hp2chart', asOperand(file), ...optionWords('--chart', plot.kind, 'heap'), ...words, '-o', 'figure.svg'].map(forShell).join(' ');
}

/**
 * Empty if the input cannot be read again.
 * @param {Shown} screen
 */
export function commandFor(screen) {
  const { plot, question, lead } = screen;
  return commandOf(plot, lead.timeline ? lead.timeline.run.file : plot.file, [
    ...baselineWords(screen), ...authorsWords(screen), ...noteWords(screen), ...overlayWords(screen), ...windowWords(screen), ...rankingWords(screen),
    ...optionWords('--include', plot.kind === 'history' ? `^${plot.name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}$` : null),
    ...optionWords('--style', plot.styles && !question.look.log ? question.style : null, 'area'),
  ]);
}
