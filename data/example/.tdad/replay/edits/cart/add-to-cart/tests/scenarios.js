import { test, expect } from '../../../tdad-fixtures.js';
import { performListTeasAction } from '../../catalog/list-teas/list-teas.action.js';
import { jsonOf, succeeded } from '../../helpers.js';
import { performAddToCartAction, requestAddToCart } from './add-to-cart.action.js';

test('[UI-006] Added teas appear in the cart', async ({ page }) => {
  succeeded(await performListTeasAction(page));

  const teas = ['Sencha', 'Earl Grey', 'Sencha'];
  const { lines } = succeeded(await performAddToCartAction(page, { teas }));

  expect(lines).toEqual(['2 × Sencha $22.00', '1 × Earl Grey $9.50']);
});

test('[API-005] The cart is kept between requests', async ({ request }) => {
  await jsonOf(await requestAddToCart(request, 'hibiscus'));

  const lines = await jsonOf(await request.get('/api/cart'));

  expect(lines).toEqual([{ teaId: 'hibiscus', name: 'Hibiscus', quantity: 1, amount: 700 }]);
});

test('[API-006] An unknown tea is refused', async ({ request }) => {
  const answer = await jsonOf(await requestAddToCart(request, 'espresso'), 400);

  expect(answer).toEqual({ error: 'We do not sell that tea' });
});
