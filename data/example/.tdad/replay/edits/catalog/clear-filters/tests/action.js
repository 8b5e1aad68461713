import { failure, settle, textsOf } from '../../helpers.js';
import { shownTeas } from '../list-teas/list-teas.action.js';

export const matchCount = (page) => textsOf(page.getByRole('status', { name: 'Matches' }));

/** Undoes the search and the kind chosen in the open shop, by pressing `context.button`. */
export async function performClearFiltersAction(page, context = {}) {
  const name = context.button ?? 'Show all teas';
  const button = page.getByRole('button', { name });
  if (!(await button.isVisible())) return failure(`The page has no "${name}" button`);

  await button.click();
  await settle(page);
  return { success: true, teas: await shownTeas(page) };
}
