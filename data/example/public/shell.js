/**
 * Something that happens, for other features to act on. Emitting waits for every listener.
 *
 * @template [T=void]
 */
export class Signal {
  /** @type {((value: T) => unknown)[]} */
  #listeners = [];

  /** @param {(value: T) => unknown} listener */
  on(listener) {
    this.#listeners.push(listener);
  }

  /** @param {T} value */
  async emit(value) {
    await Promise.all(this.#listeners.map((listener) => listener(value)));
  }
}

/**
 * Emitted once all features are loaded, so none misses another's first signal.
 *
 * @type {Signal<void>}
 */
export const started = new Signal();

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * Makes an element. Strings become text, never markup.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | ((event: Event) => void)>} attributes Functions are listeners.
 * @param {(Node | string)[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'string') element.setAttribute(name, value);
    else element.addEventListener(name.replace(/^on/, ''), value);
  }
  element.append(...children);
  return element;
}

/**
 * Puts an element among its siblings by rank, as features load in no fixed order.
 *
 * @param {HTMLElement} parent
 * @param {number} rank
 * @param {HTMLElement} element
 */
export function mount(parent, rank, element) {
  element.dataset.rank = String(rank);
  const siblings = Array.from(parent.children);
  const next = siblings.find((it) => Number(it.getAttribute('data-rank')) > rank);
  parent.insertBefore(element, next ?? null);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} Rejects with the server's own message.
 */
export async function api(method, path, body) {
  const response = await fetch(path, {
    method,
    headers: body ? { 'content-type': 'application/json' } : {},
    body: body && JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

let queue = Promise.resolve();
let unfinished = 0;

/**
 * Runs tasks one at a time, so that a slow answer never overwrites a newer one. Meanwhile the page
 * is `aria-busy`, which tells screen readers and tests alike to wait.
 *
 * @param {() => Promise<unknown>} task
 */
export function work(task) {
  const main = document.querySelector('main');
  unfinished += 1;
  main?.setAttribute('aria-busy', 'true');

  queue = queue.then(async () => {
    try {
      await task();
      byId('problem').textContent = '';
    } catch (error) {
      console.error(error);
      byId('problem').textContent = error instanceof Error ? error.message : String(error);
    }
    unfinished -= 1;
    main?.setAttribute('aria-busy', String(unfinished > 0));
  });
}

const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

/** @param {number} cents */
export function money(cents) {
  return dollars.format(cents / 100);
}
