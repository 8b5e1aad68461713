import { Signal, api, byId, h, money, mount, started, work } from '../../public/shell.js';

/** @typedef {import('./teas.js').Tea} Tea */

/** Other features add controls here; their values become the list's query. */
export const filterForm = h('form', {
  class: 'filters',
  role: 'search',
  oninput: () => work(showTeas),
  onsubmit: (event) => event.preventDefault(),
});

/** @type {((tea: Tea) => HTMLElement)[]} */
export const cardButtons = [];

/** @type {Signal<{teas: Tea[], filtered: boolean}>} */
export const teasShown = new Signal();

const shelf = h('section', { class: 'shelf', 'aria-label': 'Teas' });

/** @param {Tea} tea */
function card(tea) {
  return h(
    'article',
    { class: 'tea', 'aria-label': tea.name, style: `--brew: ${tea.color}` },
    h('div', { class: 'tray' }, h('div', { class: 'cup' })),
    h('p', { class: 'origin' }, `${tea.kind} · ${tea.origin}`),
    h('h3', {}, tea.name),
    h('p', { class: 'muted' }, tea.notes),
    h(
      'div',
      { class: 'row' },
      h('strong', {}, money(tea.price)),
      ...cardButtons.map((button) => button(tea)),
    ),
  );
}

function readFilters() {
  const query = new URLSearchParams();
  new FormData(filterForm).forEach((value, name) => {
    if (value) query.set(name, String(value));
  });
  return String(query);
}

export async function showTeas() {
  const query = readFilters();

  /** @type {Tea[]} */
  const teas = await api('GET', `/api/teas?${query}`);
  shelf.replaceChildren(...teas.map(card));
  await teasShown.emit({ teas, filtered: query !== '' });
}

mount(byId('content'), 10, h('div', { class: 'shelf-head' }, h('h2', {}, 'Our teas'), filterForm));
mount(byId('content'), 30, shelf);
started.on(showTeas);
