import { api, h, money, mount } from '../../public/shell.js';
import { cartPanel, cartShown } from '../add-to-cart/client.js';

const table = h('table', { class: 'costs', 'aria-label': 'Costs', hidden: '' });

/**
 * @param {string} label
 * @param {string} value
 */
function row(label, value) {
  return h('tr', {}, h('th', { scope: 'row' }, label), h('td', {}, value));
}

cartShown.on(async (lines) => {
  const { subtotal, shipping, total } = await api('GET', '/api/cart/total');
  table.replaceChildren(
    row('Subtotal', money(subtotal)),
    row('Shipping', shipping > 0 ? money(shipping) : 'Free'),
    row('Total', money(total)),
  );
  table.hidden = lines.length === 0;
});

mount(cartPanel, 10, table);
