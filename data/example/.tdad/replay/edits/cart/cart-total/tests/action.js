import { failure, textsOf } from '../../helpers.js';
import { cart, performAddToCartAction } from '../add-to-cart/add-to-cart.action.js';

/** Adds `context.teas` to the cart of the open shop, and reads what it all costs. */
export async function performCartTotalAction(page, context = {}) {
  const added = await performAddToCartAction(page, context);
  if (!added.success) return added;

  const costs = cart(page).getByRole('table', { name: 'Costs' });
  if (!(await costs.isVisible())) return failure('The cart has no "Costs" table');

  return { success: true, costs: await textsOf(costs.getByRole('row')) };
}
