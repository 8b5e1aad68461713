import { HttpError } from '../../lib/http.js';
import { perSession } from '../../lib/session.js';
import { cartOf, linesOf } from '../add-to-cart/server.js';
import { costsOf } from '../cart-total/server.js';

/** @typedef {import('../add-to-cart/server.js').Line} Line */
/** @typedef {{number: number, address: string, lines: Line[], total: number}} Order */

const FIRST_NUMBER = 1001;

export const ordersOf = perSession(() => /** @type {Order[]} */ ([]));

/** @param {import('../../lib/features.js').Call} call */
function placeOrder({ body, session }) {
  const address = typeof body.address === 'string' ? body.address.trim() : '';
  if (!address) throw new HttpError(400, 'Enter a delivery address');

  const lines = linesOf(session);
  if (lines.length === 0) throw new HttpError(409, 'Your cart is empty');

  const orders = ordersOf(session);
  const { total } = costsOf(lines);
  const order = { number: FIRST_NUMBER + orders.length, address, lines, total };
  orders.push(order);
  cartOf(session).clear();
  return order;
}

/** @type {import('../../lib/features.js').Route[]} */
export const routes = [{ method: 'POST', path: '/api/orders', status: 201, handle: placeOrder }];
