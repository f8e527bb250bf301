/** Shows one section of the page at a time. Without a script they all follow each other. */
import { button, part } from './dom.js';

/**
 * Each piece of a diagnosis's evidence leads to the tab of its step.
 * @type {(go: import('./dom.js').Steering['go']) => void}
 */
function linkEvidence(go) {
  document.querySelectorAll('.evidence').forEach((item, i) => {
    item.querySelector('button')?.remove();
    item.append(button(`evidence-${i}`, () => go({ tab: `step-${i + 1}` }), 'See the chart'));
  });
}

/** @type {(tabs: import('./data.js').Tab[], shown: import('./data.js').Tab, go: import('./dom.js').Steering['go']) => void} */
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
