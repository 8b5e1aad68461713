import { test, expect } from '../../../tdad-fixtures.js';
import { performListTeasAction } from '../../catalog/list-teas/list-teas.action.js';
import { jsonOf, succeeded } from '../../helpers.js';
import { requestAddToCart } from '../add-to-cart/add-to-cart.action.js';
import { performCartTotalAction } from './cart-total.action.js';

test('[UI-007] A small order pays for shipping', async ({ page }) => {
  succeeded(await performListTeasAction(page));

  const { costs } = succeeded(await performCartTotalAction(page, { teas: ['Sencha'] }));

  expect(costs).toEqual(['Subtotal $11.00', 'Shipping $4.50', 'Total $15.50']);
});

test('[API-007] Shipping is free at exactly 30 dollars', async ({ request }) => {
  for (const teaId of ['jasmine-pearls', 'assam-breakfast', 'hibiscus']) {
    await jsonOf(await requestAddToCart(request, teaId));
  }

  const costs = await jsonOf(await request.get('/api/cart/total'));

  expect(costs).toEqual({ subtotal: 3000, shipping: 0, total: 3000 });
});
