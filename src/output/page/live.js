/** A page that is being rewritten reloads, and the reader keeps their place. A line at the top says whether it is still live. */
import { element, fill } from './dom.js';

/** @typedef {{ scroll: number, focus: string, colours: [string, string][] }} Kept */

const QUIET_MILLISECONDS = 3000;
/** A page that has not been rewritten for so many periods, and at least so many seconds, is no longer called live. */
const [STALE_PERIODS, STALE_SECONDS] = [5, 10];

/**
 * What the page had before it reloaded itself; the view is in the address.
 * @returns {Kept | null}
 */
export const keptState = () => history.state?.kept ?? null;

export function restorePlace() {
  const kept = keptState();
  if (kept === null) return;
  document.getElementById(kept.focus)?.focus({ preventScroll: true });
  scrollTo(0, kept.scroll);
  history.replaceState({ followed: true }, '');
}

/** @type {(state: string, words: string) => void} */
function showState(state, words) {
  const line = document.getElementById('live') ?? document.body.insertBefore(element('p', { id: 'live', role: 'status' }), document.body.firstChild);
  fill(line, [element('b', {}, state), ` · ${words}`]);
}

/**
 * The last version of a page says that it is the last only to a reader who saw earlier ones.
 * @param {string} ending
 */
export function showEnding(ending) {
  if (history.state !== null) showState('Ended', ending);
}

/**
 * It does not reload under the reader's hands. Nothing rewrites the page if the program or hp2chart is killed, so
 * only its age can tell of that.
 * @param {number} seconds
 * @param {() => [string, string][]} colours by kind and key
 */
export function keepFresh(seconds, colours) {
  const changed = new Date(document.lastModified);
  const time = changed.toLocaleTimeString('en-GB');
  if (Date.now() - changed.getTime() > 1000 * Math.max(STALE_PERIODS * seconds, STALE_SECONDS)) showState('No news', `nothing since ${time}: the program is idle or has stopped`);
  else showState('Live', `last changed at ${time}`);
  let touched = 0;
  for (const type of ['pointerdown', 'pointermove', 'keydown', 'wheel', 'touchmove']) addEventListener(type, () => { touched = Date.now(); }, true);
  setInterval(() => {
    if (Date.now() - touched < QUIET_MILLISECONDS) return;
    history.scrollRestoration = 'manual';
    history.replaceState({ kept: { scroll: scrollY, focus: document.activeElement?.id ?? '', colours: colours() } }, '');
    location.reload();
  }, 1000 * Math.max(seconds, 1));
}
