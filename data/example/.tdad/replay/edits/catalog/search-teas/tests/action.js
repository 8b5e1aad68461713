import { failure, settle } from '../../helpers.js';
import { shownTeas } from '../list-teas/list-teas.action.js';

export const searchBox = (page) => page.getByRole('searchbox', { name: 'Search teas' });

/** Searches the open shop for `context.text`. */
export async function performSearchTeasAction(page, context = {}) {
  if (!(await searchBox(page).isVisible())) return failure('The page has no "Search teas" box');

  await searchBox(page).fill(context.text);
  await settle(page);
  return { success: true, teas: await shownTeas(page) };
}
