/** Answers a plot's question for each of its panels. Everything that a tab shows is drawn from the result. */
import { clockNamed, readingAt } from './clocks.js';
import { chooseColours } from './colours.js';
import { compareHeaps, compareRuntimes } from './comparison.js';
import { answerGc } from './kinds/gc.js';
import { answerHeap } from './kinds/heap.js';
import { answerMemory } from './kinds/memory.js';
import { answerSettled } from './kinds/settled.js';
import { answerSparks } from './kinds/sparks.js';
import { answerThreads } from './kinds/threads.js';
import { answerTicky } from './kinds/ticky.js';
import { subjectOf } from './question.js';
import { markersIn, rowsIn, timelineOf } from './timeline.js';

/**
 * @typedef {object} Steering A plot, the question that is put to it, and how to change that.
 * @property {import('./data.js').Page} page
 * @property {import('./data.js').Plot} plot
 * @property {import('./question.js').Question} question
 * @property {(change: Partial<import('./view.js').View>) => void} go
 *
 * @typedef {object} Pane One panel with its answer.
 * @property {import('./data.js').Panel} panel
 * @property {import('./notation.js').Notation} notation how its values are written
 * @property {import('./timeline.js').Timeline | null} timeline null if the panel has no run
 * @property {import('./stack.js').Answer} answer
 * @property {import('./timeline.js').Marker[]} markers
 *
 * @typedef {object} Answers
 * @property {Pane[]} panes of the panels that have something in this view, in their order
 * @property {Pane} lead the last of them
 * @property {boolean} paired the panels are a baseline and a run
 * @property {boolean} compared the command compares the run with its baselines
 * @property {import('./comparison.js').Comparison | null} comparison if that is worked out for this view
 * @property {string} headline
 * @property {(key: string) => string} colourOf
 *
 * @typedef {Steering & Answers} Screen
 */

/** @type {Record<string, (asking: import('./stack.js').Asking) => import('./stack.js').Answer | null>} */
const ANSWERS = { heap: answerHeap, stacks: answerHeap, memory: answerMemory, gc: answerGc, threads: answerThreads, ticky: answerTicky, sparks: answerSparks };

/**
 * Where the plot's data ends, whatever the window.
 * @param {Steering} steering
 */
export function lastTime({ plot, question }) {
  return Math.max(...plot.panels.map(({ run, times }) => {
    if (run === null) return times[times.length - 1];
    if (question.clock === 'census') return run.heap?.numbers?.at(-1) ?? 0;
    const samples = { heap: run.heap, stacks: run.heap, ticky: run.ticky, sparks: run.sparks }[plot.kind];
    return readingAt(clockNamed(run, question.clock), samples?.walls.at(-1) ?? run.end);
  }));
}

/** @type {(steering: Steering, panel: import('./data.js').Panel) => Pane | null} */
export function paneFor({ page, plot, question }, panel) {
  const { run, notation } = panel;
  if (run === null) return { panel, notation, timeline: null, answer: answerSettled(panel), markers: panel.markers ?? [] };
  const { from, to } = question.asked ? run.asked : question;
  const timeline = timelineOf(run, question.clock, from ?? 0, to ?? Infinity);
  const answer = ANSWERS[plot.kind]({ page, plot, panel, question, timeline });
  return answer && { panel, notation, timeline, answer, markers: markersIn(timeline, subjectOf(plot).run ?? run) };
}

/**
 * A command measures the censuses of a run that has any, even to compare its memory.
 * @type {(kind: string, panes: Pane[]) => import('./comparison.js').Comparison | null}
 */
function comparisonOf(kind, [before, after]) {
  if (!before.timeline || !after?.timeline) return null;
  if (kind === 'heap') return compareHeaps(before, after);
  const measurable = [before.timeline, after.timeline].every((timeline) => !timeline.run.heap || rowsIn(timeline, timeline.run.heap.walls));
  return measurable ? compareRuntimes(before.timeline, after.timeline, after) : null;
}

/**
 * A baseline that is not one log cannot be asked anew, so the run is compared with it only in the author's view.
 * @param {Steering} steering
 * @param {Map<string, string>} given colours, by kind and key
 * @returns {Screen | null} null if the view holds nothing
 */
export function screenFor(steering, given) {
  const { page, plot, question } = steering;
  const panes = plot.panels.flatMap((panel) => paneFor(steering, panel) ?? []);
  const lead = panes.at(-1);
  const paired = plot.panels.length > 1 && plot.kind !== 'history';
  if (!lead || (lead.timeline === null && subjectOf(plot).run !== null)) return null;
  const comparison = paired ? comparisonOf(plot.kind, panes) : null;
  const asMade = plot.baselines.length > 0 && comparison === null && (question.authors || lead.timeline === null) && lead.panel === subjectOf(plot);
  const colours = chooseColours(given, page.spare, plot.kind, panes.flatMap(({ answer }) => answer.bands.map(({ name }) => name)));
  return {
    ...steering, panes, lead, paired, comparison, compared: comparison !== null || asMade,
    headline: comparison?.headline ?? (asMade ? lead.panel.headline : lead.answer.headline),
    colourOf: (key) => colours.get(key) ?? 'var(--remainder)',
  };
}
