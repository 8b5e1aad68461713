import { ordersOf } from '../place-order/server.js';

/** @type {import('../../lib/features.js').Route[]} */
export const routes = [
  {
    method: 'GET',
    path: '/api/orders',
    handle: ({ session }) => [...ordersOf(session)].reverse(),
  },
];
