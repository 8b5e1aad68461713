import { failure, settle, textsOf } from '../../helpers.js';

const shelf = (page) => page.getByRole('region', { name: 'Teas', exact: true });

export const teaCard = (page, name) => shelf(page).getByRole('article', { name });
export const shownTeas = (page) => textsOf(shelf(page).getByRole('heading', { level: 3 }));

/** Opens the shop at `context.path`, the front page unless given. */
export async function performListTeasAction(page, context = {}) {
  await page.goto(context.path ?? '/');
  await settle(page);
  if (!(await shelf(page).isVisible())) return failure('The page has no "Teas" region');

  return { success: true, teas: await shownTeas(page) };
}

export function requestTeas(request, params = {}) {
  return request.get('/api/teas', { params });
}
