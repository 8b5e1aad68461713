/**
 * @typedef {object} Tea
 * @property {string} id
 * @property {string} name
 * @property {'black' | 'green' | 'herbal'} kind
 * @property {string} origin
 * @property {string} notes
 * @property {number} price In cents, so that sums are exact.
 * @property {string} color Of the brewed tea.
 */

/** @type {Tea[]} */
export const teas = [
  {
    id: 'assam-breakfast',
    name: 'Assam Breakfast',
    kind: 'black',
    origin: 'Assam, India',
    notes: 'Malt, toast and dark honey',
    price: 900,
    color: '#a8481c',
  },
  {
    id: 'chamomile',
    name: 'Chamomile',
    kind: 'herbal',
    origin: 'Fayoum, Egypt',
    notes: 'Apple, hay and honey',
    price: 750,
    color: '#ecbb3f',
  },
  {
    id: 'earl-grey',
    name: 'Earl Grey',
    kind: 'black',
    origin: 'Uva, Sri Lanka',
    notes: 'Bergamot and orange peel',
    price: 950,
    color: '#c9742a',
  },
  {
    id: 'hibiscus',
    name: 'Hibiscus',
    kind: 'herbal',
    origin: 'Kordofan, Sudan',
    notes: 'Cranberry and lime',
    price: 700,
    color: '#b3264b',
  },
  {
    id: 'jasmine-pearls',
    name: 'Jasmine Pearls',
    kind: 'green',
    origin: 'Fujian, China',
    notes: 'Blossom and ripe melon',
    price: 1400,
    color: '#cfc562',
  },
  {
    id: 'sencha',
    name: 'Sencha',
    kind: 'green',
    origin: 'Shizuoka, Japan',
    notes: 'Spring grass and sea air',
    price: 1100,
    color: '#8bb04b',
  },
];
