import { performCartTotalAction } from '../../cart/cart-total/cart-total.action.js';
import { failure, settle, textsOf } from '../../helpers.js';

const ADDRESS = '1 Example Lane';

/** Orders `context.teas` in the open shop. */
export async function performPlaceOrderAction(page, context = {}) {
  const filled = await performCartTotalAction(page, context);
  if (!filled.success) return filled;

  const address = page.getByLabel('Delivery address');
  if (!(await address.isVisible())) return failure('The page has no "Delivery address" field');

  await address.fill(context.address ?? ADDRESS);
  await page.getByRole('button', { name: 'Place order' }).click();
  await settle(page);

  const [confirmation] = await textsOf(page.getByRole('status', { name: 'Confirmation' }));
  return confirmation ? { success: true, confirmation } : failure('The order was not confirmed');
}

export function requestOrder(request, address = ADDRESS) {
  return request.post('/api/orders', { data: { address } });
}
