import { test, expect } from '../../../tdad-fixtures.js';
import { jsonOf, succeeded } from '../../helpers.js';
import { performListTeasAction, requestTeas } from '../list-teas/list-teas.action.js';
import { performSearchTeasAction } from './search-teas.action.js';

test('[UI-002] Typing a name narrows the list', async ({ page }) => {
  succeeded(await performListTeasAction(page));

  const { teas } = succeeded(await performSearchTeasAction(page, { text: 'Jasmine' }));

  expect(teas, '"Jasmine" should find Jasmine Pearls').toEqual(['Jasmine Pearls']);
});

test('[API-002] Tasting notes are searched too', async ({ request }) => {
  const teas = await jsonOf(await requestTeas(request, { q: 'honey' }));

  const names = teas.map((tea) => tea.name);
  expect(names, '"honey" should find two teas').toEqual(['Assam Breakfast', 'Chamomile']);
});

test('[API-003] Search ignores case', async ({ request }) => {
  const teas = await jsonOf(await requestTeas(request, { q: 'SENCHA' }));

  const names = teas.map((tea) => tea.name);
  expect(names, '"SENCHA" should find Sencha').toEqual(['Sencha']);
});
