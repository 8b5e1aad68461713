import { failure, settle, textsOf } from '../../helpers.js';

/** Reads the past orders in the open shop, after a reload if `context.reload` is set. */
export async function performOrderHistoryAction(page, context = {}) {
  if (context.reload) await page.reload();
  await settle(page);

  const history = page.getByRole('region', { name: 'Your orders' });
  if (!(await history.isVisible())) return failure('The page has no "Your orders" region');

  return { success: true, orders: await textsOf(history.getByRole('listitem')) };
}
