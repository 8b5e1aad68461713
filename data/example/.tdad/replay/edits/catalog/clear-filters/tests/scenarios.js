import { test, expect } from '../../../tdad-fixtures.js';
import { succeeded } from '../../helpers.js';
import { kindChoice, performFilterByKindAction } from '../filter-by-kind/filter-by-kind.action.js';
import { performListTeasAction } from '../list-teas/list-teas.action.js';
import { performSearchTeasAction, searchBox } from '../search-teas/search-teas.action.js';
import { matchCount, performClearFiltersAction } from './clear-filters.action.js';

test.beforeEach(async ({ page }) => {
  succeeded(await performListTeasAction(page));
});

test('[UI-004] The matches of search and kind together are counted', async ({ page }) => {
  succeeded(await performSearchTeasAction(page, { text: 'honey' }));
  expect(await matchCount(page), 'The matches should be counted').toEqual(['2 teas match']);

  succeeded(await performFilterByKindAction(page, { kind: 'Herbal' }));
  expect(await matchCount(page), 'The matches should be counted').toEqual(['1 tea matches']);
});

test('[UI-005] One click leads back from an empty list', async ({ page }) => {
  succeeded(await performSearchTeasAction(page, { text: 'honey' }));
  succeeded(await performFilterByKindAction(page, { kind: 'Green' }));
  expect(await matchCount(page), 'The matches should be counted').toEqual(['No teas match']);

  const { teas } = succeeded(await performClearFiltersAction(page));

  expect(teas).toHaveLength(6);
  await expect(searchBox(page)).toHaveValue('');
  await expect(kindChoice(page, 'All')).toBeChecked();
});
