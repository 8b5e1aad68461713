import { byId, h, mount, work } from '../../public/shell.js';
import { filterForm, showTeas, teasShown } from '../list-teas/client.js';

function clearFilters() {
  filterForm.reset();
  // The button is about to disappear, and would take the keyboard's focus with it.
  filterForm.querySelector('input')?.focus();
  work(showTeas);
}

/** @param {number} count */
function describeMatches(count) {
  return count === 1 ? '1 tea matches' : `${count || 'No'} teas match`;
}

const status = h('p', { role: 'status', 'aria-label': 'Matches' });
const button = h('button', { type: 'button', onclick: clearFilters }, 'Show all teas');
const bar = h('div', { class: 'row matches', hidden: '' }, status, button);

teasShown.on(({ teas, filtered }) => {
  bar.hidden = !filtered;
  status.textContent = describeMatches(teas.length);
});

mount(byId('content'), 20, bar);
