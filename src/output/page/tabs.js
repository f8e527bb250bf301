/** Shows one section of the page at a time. Without a script they all follow each other. */
import { button, part } from './dom.js';
import { focusNext } from './focus.js';

/**
 * Each piece of a diagnosis's evidence leads to the tab that shows it, as the author had it.
 * @type {(go: import('./screen.js').Steering['go']) => void}
 */
function linkEvidence(go) {
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('dd[data-tab]')).forEach((item, i) => {
    const { tab = '', row = '' } = item.dataset;
    item.querySelector('button')?.remove();
    item.append(button(`evidence-${i}`, () => {
      focusNext(row ? '#flame .selected' : '#tabs [aria-current="true"]');
      go({ tab, band: row, frame: '' });
    }, tab.startsWith('holders') ? 'See the holders' : 'See the chart'));
  });
}

/** @type {(tabs: import('./data.js').Tab[], shown: import('./data.js').Tab, go: import('./screen.js').Steering['go']) => void} */
export function showTab(tabs, shown, go) {
  const buttons = tabs.map((tab) => {
    const made = button(`to-${tab.name}`, () => go({ tab: tab.name }), tab.name === 'gc' ? 'GC' : tab.label);
    made.setAttribute('aria-current', String(tab === shown));
    part(`tab-${tab.name}`).hidden = tab !== shown;
    return made;
  });
  part('tabs').replaceChildren(...(tabs.length > 1 ? buttons : []));
  linkEvidence(go);
}
