import { test, expect } from '../../../tdad-fixtures.js';
import { jsonOf, succeeded } from '../../helpers.js';
import { performListTeasAction, requestTeas } from '../list-teas/list-teas.action.js';
import { performFilterByKindAction } from './filter-by-kind.action.js';

test('[UI-003] Choosing a kind hides the other teas', async ({ page }) => {
  succeeded(await performListTeasAction(page));

  const { teas } = succeeded(await performFilterByKindAction(page, { kind: 'Green' }));

  expect(teas).toEqual(['Jasmine Pearls', 'Sencha']);
});

test('[API-004] The catalog can be asked for one kind', async ({ request }) => {
  const teas = await jsonOf(await requestTeas(request, { kind: 'herbal' }));

  const names = teas.map((tea) => tea.name);
  expect(names, 'Only herbal teas should be listed').toEqual(['Chamomile', 'Hibiscus']);
});
