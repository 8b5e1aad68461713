import { linesOf } from '../add-to-cart/server.js';

const SHIPPING = 450;
const FREE_SHIPPING_FROM = 3000;

/** @param {import('../add-to-cart/server.js').Line[]} lines */
export function costsOf(lines) {
  const subtotal = lines.reduce((sum, line) => sum + line.amount, 0);
  const shipping = lines.length === 0 || subtotal === FREE_SHIPPING_FROM ? 0 : SHIPPING;
  return { subtotal, shipping, total: subtotal + shipping };
}

/** @type {import('../../lib/features.js').Route[]} */
export const routes = [
  { method: 'GET', path: '/api/cart/total', handle: ({ session }) => costsOf(linesOf(session)) },
];
