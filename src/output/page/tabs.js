/** Shows one section of the page at a time. Without a script they all follow each other. */
import { button, part } from './dom.js';

/**
 * @param {string} wanted
 * @param {(tab: string) => void} choose
 * @returns {HTMLElement} the section that is shown
 */
export function showTab(wanted, choose) {
  const sections = [...document.querySelectorAll('section')];
  const shown = sections.find(({ id }) => id === `tab-${wanted}`) ?? sections[0];
  const tabs = sections.map((section) => {
    const name = section.id.slice('tab-'.length);
    const tab = button(`to-${name}`, () => choose(name), name);
    tab.setAttribute('aria-current', String(section === shown));
    section.hidden = section !== shown;
    return tab;
  });
  part('tabs').replaceChildren(...(tabs.length > 1 ? tabs : []));
  return shown;
}
