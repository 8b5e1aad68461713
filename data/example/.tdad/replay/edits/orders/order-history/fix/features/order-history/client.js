import { api, byId, h, money, mount, started } from '../../public/shell.js';
import { orderPlaced } from '../place-order/client.js';

const list = h('ul', { class: 'orders' });
const panel = h(
  'section',
  { class: 'panel', 'aria-label': 'Your orders', hidden: '' },
  h('h2', {}, 'Your orders'),
  list,
);

/** @param {import('../place-order/server.js').Order} order */
function row({ number, total, lines }) {
  return h(
    'li',
    {},
    h('p', { class: 'row' }, h('strong', {}, `Order ${number}`), h('span', {}, money(total))),
    h('p', { class: 'muted' }, lines.map((line) => `${line.quantity} × ${line.name}`).join(', ')),
  );
}

async function showOrders() {
  const orders = await api('GET', '/api/orders');
  list.replaceChildren(...orders.map(row));
  panel.hidden = orders.length === 0;
}

mount(byId('sidebar'), 20, panel);
started.on(showOrders);
orderPlaced.on(showOrders);
