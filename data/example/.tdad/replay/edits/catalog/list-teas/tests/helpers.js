import { expect } from '../tdad-fixtures.js';

/**
 * Waits until the page has no work left. What it shows then is final, so tests read it once, and a
 * missing feature fails at once instead of after a timeout.
 */
export async function settle(page) {
  await expect(page.getByRole('main').and(page.locator('[aria-busy="true"]'))).toHaveCount(0);
}

/** The result of an action that could not do its job. */
export function failure(errorMessage) {
  return { success: false, errorMessage };
}

/** Passes an action's result on, or fails the test with its reason. */
export function succeeded(result) {
  expect(result.success, result.errorMessage).toBe(true);
  return result;
}

/** An answer's JSON, once its status is the expected one. */
export async function jsonOf(response, status = 200) {
  expect(response.status(), `The server answered ${await response.text()}`).toBe(status);
  return response.json();
}

/** The visible text of each match, on one line. */
export async function textsOf(locator) {
  const texts = await locator.allInnerTexts();
  return texts.map((text) => text.replace(/\s+/g, ' ').trim());
}
