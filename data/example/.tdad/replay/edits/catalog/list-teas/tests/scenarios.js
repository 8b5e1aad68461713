import { test, expect } from '../../../tdad-fixtures.js';
import { jsonOf, succeeded } from '../../helpers.js';
import { performListTeasAction, requestTeas, teaCard } from './list-teas.action.js';

test('[UI-001] The shop shows every tea with its price', async ({ page }) => {
  const { teas } = succeeded(await performListTeasAction(page));

  expect(teas).toEqual([
    'Assam Breakfast',
    'Chamomile',
    'Earl Grey',
    'Hibiscus',
    'Jasmine Pearls',
    'Sencha',
  ]);
  await expect(teaCard(page, 'Jasmine Pearls')).toContainText('$14.00');
});

test('[API-001] The catalog describes each tea', async ({ request }) => {
  const teas = await jsonOf(await requestTeas(request));

  expect(teas).toHaveLength(6);
  expect(teas.find((tea) => tea.id === 'sencha')).toMatchObject({
    name: 'Sencha',
    kind: 'green',
    origin: 'Shizuoka, Japan',
    price: 1100,
  });
});
