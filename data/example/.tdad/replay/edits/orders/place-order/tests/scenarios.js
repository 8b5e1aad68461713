import { test, expect } from '../../../tdad-fixtures.js';
import { cartLines, requestAddToCart } from '../../cart/add-to-cart/add-to-cart.action.js';
import { performListTeasAction } from '../../catalog/list-teas/list-teas.action.js';
import { jsonOf, succeeded } from '../../helpers.js';
import { performPlaceOrderAction, requestOrder } from './place-order.action.js';

test('[UI-008] Ordering confirms the total and empties the cart', async ({ page }) => {
  succeeded(await performListTeasAction(page));

  const { confirmation } = succeeded(await performPlaceOrderAction(page, { teas: ['Sencha'] }));

  expect(confirmation).toBe('Thank you! Order 1001 for $15.50 is on its way.');
  expect(await cartLines(page)).toEqual([]);
});

test('[API-008] An order needs an address', async ({ request }) => {
  await jsonOf(await requestAddToCart(request, 'sencha'));

  const answer = await jsonOf(await requestOrder(request, '  '), 400);

  expect(answer).toEqual({ error: 'Enter a delivery address' });
  expect(await jsonOf(await request.get('/api/cart'))).toHaveLength(1);
});

test('[API-009] An empty cart cannot be ordered', async ({ request }) => {
  const answer = await jsonOf(await requestOrder(request), 409);

  expect(answer).toEqual({ error: 'Your cart is empty' });
});
