import { teas } from './teas.js';

/**
 * Other features narrow the list by adding to this.
 *
 * @type {((tea: import('./teas.js').Tea, query: URLSearchParams) => boolean)[]}
 */
export const filters = [];

/** @type {import('../../lib/features.js').Route[]} */
export const routes = [
  {
    method: 'GET',
    path: '/api/teas',
    handle: ({ query }) => teas.filter((tea) => filters.every((keep) => keep(tea, query))),
  },
];
