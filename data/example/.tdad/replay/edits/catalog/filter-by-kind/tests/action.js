import { failure, settle } from '../../helpers.js';
import { shownTeas } from '../list-teas/list-teas.action.js';

export const kindChoice = (page, name) =>
  page.getByRole('radiogroup', { name: 'Kind' }).getByRole('radio', { name });

/** Chooses `context.kind` in the open shop. */
export async function performFilterByKindAction(page, context = {}) {
  const choice = kindChoice(page, context.kind);
  if (!(await choice.isVisible())) return failure(`The page offers no kind "${context.kind}"`);

  await choice.check();
  await settle(page);
  return { success: true, teas: await shownTeas(page) };
}
