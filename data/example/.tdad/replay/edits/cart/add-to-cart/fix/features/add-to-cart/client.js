import { Signal, api, byId, h, money, mount, started, work } from '../../public/shell.js';
import { cardButtons } from '../list-teas/client.js';

/** @typedef {import('./server.js').Line} Line */

/** @type {Signal<Line[]>} */
export const cartShown = new Signal();

const list = h('ul', { class: 'cart-lines', 'aria-live': 'polite' });
const emptyNote = h('p', { class: 'muted' }, 'Your cart is empty.');

export const cartPanel = h(
  'section',
  { class: 'panel', 'aria-label': 'Your cart' },
  h('h2', {}, 'Your cart'),
  emptyNote,
  list,
);

/** @param {Line} line */
function row({ quantity, name, amount }) {
  const label = h('span', {}, h('span', { class: 'muted' }, `${quantity} × `), name);
  return h('li', { class: 'row' }, label, h('span', {}, money(amount)));
}

export async function showCart() {
  /** @type {Line[]} */
  const lines = await api('GET', '/api/cart');
  list.replaceChildren(...lines.map(row));
  emptyNote.hidden = lines.length > 0;
  await cartShown.emit(lines);
}

/** @param {string} teaId */
async function addToCart(teaId) {
  await api('POST', '/api/cart', { teaId });
  await showCart();
}

cardButtons.push((tea) =>
  h('button', { type: 'button', onclick: () => work(() => addToCart(tea.id)) }, 'Add to cart'),
);
mount(byId('sidebar'), 10, cartPanel);
started.on(showCart);
