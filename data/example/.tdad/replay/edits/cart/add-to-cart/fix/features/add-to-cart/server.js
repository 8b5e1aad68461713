import { HttpError } from '../../lib/http.js';
import { perSession } from '../../lib/session.js';
import { teas } from '../list-teas/teas.js';

/** @typedef {{teaId: string, name: string, quantity: number, amount: number}} Line */

export const cartOf = perSession(
  () => /** @type {Map<import('../list-teas/teas.js').Tea, number>} */ (new Map()),
);

/**
 * @param {import('../../lib/session.js').Session} session
 * @returns {Line[]}
 */
export function linesOf(session) {
  return Array.from(cartOf(session), ([tea, quantity]) => ({
    teaId: tea.id,
    name: tea.name,
    quantity,
    amount: tea.price * quantity,
  }));
}

/** @param {import('../../lib/features.js').Call} call */
function addToCart({ body, session }) {
  const tea = teas.find((it) => it.id === body.teaId);
  if (!tea) throw new HttpError(400, 'We do not sell that tea');

  const cart = cartOf(session);
  cart.set(tea, (cart.get(tea) ?? 0) + 1);
  return linesOf(session);
}

/** @type {import('../../lib/features.js').Route[]} */
export const routes = [
  { method: 'GET', path: '/api/cart', handle: ({ session }) => linesOf(session) },
  { method: 'POST', path: '/api/cart', handle: addToCart },
];
