import { test, expect } from '../../../tdad-fixtures.js';
import { requestAddToCart } from '../../cart/add-to-cart/add-to-cart.action.js';
import { performListTeasAction } from '../../catalog/list-teas/list-teas.action.js';
import { jsonOf, succeeded } from '../../helpers.js';
import { performPlaceOrderAction, requestOrder } from '../place-order/place-order.action.js';
import { performOrderHistoryAction } from './order-history.action.js';

test('[UI-009] An order is listed at once and after a reload', async ({ page }) => {
  succeeded(await performListTeasAction(page));
  succeeded(await performPlaceOrderAction(page, { teas: ['Earl Grey'] }));

  const atOnce = succeeded(await performOrderHistoryAction(page));
  const reloaded = succeeded(await performOrderHistoryAction(page, { reload: true }));

  expect(atOnce.orders).toEqual(['Order 1001 $14.00 1 × Earl Grey']);
  expect(reloaded.orders).toEqual(atOnce.orders);
});

test('[API-010] The newest order comes first', async ({ request }) => {
  for (const teaId of ['sencha', 'hibiscus']) {
    await jsonOf(await requestAddToCart(request, teaId));
    await jsonOf(await requestOrder(request), 201);
  }

  const orders = await jsonOf(await request.get('/api/orders'));

  expect(orders).toMatchObject([
    { number: 1002, total: 1150 },
    { number: 1001, total: 1550 },
  ]);
});
