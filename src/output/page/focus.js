/** Drawing anew replaces most elements. This keeps the focus on one that is there, and in sight of a reader who uses the keyboard. */

/** Where the focus goes, in order of preference, if its element has gone. */
const REFUGES = ['#chart', '#flame button', '#tabs [aria-current="true"]', '#search', 'main button'];

let usingKeys = false;
/** What should have the focus after the next drawing; empty to keep it. */
let wanted = '';

export function watchKeys() {
  addEventListener('keydown', () => { usingKeys = true; }, true);
  addEventListener('pointerdown', () => { usingKeys = false; }, true);
}

/** @param {string} selector of what the next drawing should bring into sight and focus */
export function focusNext(selector) {
  wanted = selector;
}

/** @type {(candidate: Element | null) => candidate is HTMLElement} */
const isShown = (candidate) => candidate instanceof HTMLElement && candidate.getClientRects().length > 0;

/** @param {() => void} draw */
export function keepingFocus(draw) {
  const id = document.activeElement?.id ?? '';
  draw();
  const chosen = wanted ? document.querySelector(wanted) : null;
  wanted = '';
  const target = [chosen, document.getElementById(id), ...(id || usingKeys ? REFUGES.map((selector) => document.querySelector(selector)) : [])].find(isShown);
  target?.focus({ preventScroll: true });
  const reveal = () => target?.scrollIntoView({ block: 'nearest' });
  if (usingKeys || target === chosen) {
    reveal();
    requestAnimationFrame(reveal); // after Back, the browser restores its own place in between
  }
}
