/** A page that is being rewritten reloads, and the reader keeps their place. */
import { element } from './dom.js';

/** @typedef {{ scroll: number, focus: string, colours: [string, string][] }} Kept */

const QUIET_MILLISECONDS = 3000;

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
  history.replaceState(null, '');
}

/**
 * It does not reload under the reader's hands.
 * @param {number} seconds
 * @param {() => [string, string][]} colours by tab and key
 */
export function keepFresh(seconds, colours) {
  const changed = new Date(document.lastModified).toLocaleTimeString('en-GB');
  document.querySelector('header')?.append(element('p', { id: 'live' }, element('b', {}, 'Live'), ` · last changed at ${changed}`));
  let touched = 0;
  for (const type of ['pointerdown', 'pointermove', 'keydown', 'wheel', 'touchmove']) addEventListener(type, () => { touched = Date.now(); }, true);
  setInterval(() => {
    if (Date.now() - touched < QUIET_MILLISECONDS) return;
    history.scrollRestoration = 'manual';
    history.replaceState({ kept: { scroll: scrollY, focus: document.activeElement?.id ?? '', colours: colours() } }, '');
    location.reload();
  }, 1000 * Math.max(seconds, 1));
}
