import { teaCard } from '../../catalog/list-teas/list-teas.action.js';
import { failure, settle, textsOf } from '../../helpers.js';

export const cart = (page) => page.getByRole('region', { name: 'Your cart' });
export const cartLines = (page) => textsOf(cart(page).getByRole('listitem'));

/** Adds each name in `context.teas` to the cart of the open shop. */
export async function performAddToCartAction(page, context = {}) {
  for (const name of context.teas) {
    const button = teaCard(page, name).getByRole('button', { name: 'Add to cart' });
    if (!(await button.isVisible())) return failure(`${name} has no "Add to cart" button`);

    await button.click();
    await settle(page);
  }
  return { success: true, lines: await cartLines(page) };
}

export function requestAddToCart(request, teaId) {
  return request.post('/api/cart', { data: { teaId } });
}
