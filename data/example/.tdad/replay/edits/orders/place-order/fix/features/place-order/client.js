import { Signal, api, h, money, mount, work } from '../../public/shell.js';
import { cartPanel, cartShown, showCart } from '../add-to-cart/client.js';

/** @type {Signal<void>} */
export const orderPlaced = new Signal();

const address = h('input', { name: 'address', autocomplete: 'off', required: '' });
const confirmation = h('p', { class: 'confirmation', role: 'status', 'aria-label': 'Confirmation' });
const form = h(
  'form',
  { class: 'checkout', 'aria-label': 'Checkout', hidden: '' },
  h('label', {}, 'Delivery address', address),
  h('button', { class: 'primary' }, 'Place order'),
);

async function placeOrder() {
  const { number, total } = await api('POST', '/api/orders', { address: address.value });
  await showCart();
  confirmation.textContent = `Thank you! Order ${number} for ${money(total)} is on its way.`;
  await orderPlaced.emit();
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  work(placeOrder);
});

cartShown.on((lines) => {
  form.hidden = lines.length === 0;
  confirmation.textContent = '';
});

mount(cartPanel, 20, form);
mount(cartPanel, 30, confirmation);
