// TDAD's guard for OpenCode. `tdad guard install opencode` writes this file, and `uninstall`
// removes it. It only passes events on to `tdad hook`.
import { execFile } from 'node:child_process';

const PROGRAM = 'tdad';

/** @typedef {{ decision?: string, reason?: string, additionalContext?: string }} Answer */

/** @param {{ client: any, directory: string }} context */
export const TdadGuard = async ({ client, directory }) => {
  /** @type {Map<string, string | undefined>} For each session, the states at its last prompt. */
  const states = new Map();
  /** @type {Set<string>} The sessions whose last stop was blocked. */
  const blocked = new Set();
  /** @type {Set<string>} Those that failed or that the user interrupted, which are let go. */
  const aborted = new Set();

  /**
   * @param {string} event
   * @param {object} payload
   * @returns {Promise<Answer>}
   */
  const ask = (event, payload) => new Promise((resolve) => {
    const hook = execFile(PROGRAM, ['hook', 'opencode', event], { cwd: directory }, (error, answer) => {
      if (error) resolve({ decision: 'deny', reason: `TDAD guard: ${error.message}` });
      else resolve(answer.trim() ? JSON.parse(answer) : {});
    });
    hook.stdin?.on('error', () => {}).end(JSON.stringify({ cwd: directory, ...payload }));
  });

  /** @param {any} event */
  async function stop(event) {
    const id = event.properties.sessionID;
    const status = aborted.delete(id) ? 'aborted' : 'completed';
    const answer = await ask(event.type, { event, status, stop_hook_active: blocked.delete(id) });
    if (answer.decision !== 'block') return;
    blocked.add(id);
    await client.session.prompt({ path: { id }, body: { parts: [{ type: 'text', text: answer.reason }] } });
  }

  /** @type {Record<string, (input: any, output: any) => Promise<void>>} */
  const hooks = {
    'chat.message': async (input) => {
      states.set(input.sessionID, (await ask('chat.message', { input })).additionalContext);
    },
    'experimental.chat.system.transform': async (input, output) => {
      if (states.get(input.sessionID)) output.system.push(states.get(input.sessionID));
    },
    'tool.execute.before': async (input, output) => {
      const answer = await ask('tool.execute.before', { input, output });
      if (answer.decision === 'deny') throw new Error(answer.reason);
    },
    'tool.execute.after': async (input, output) => {
      const { additionalContext } = await ask('tool.execute.after', { input });
      if (additionalContext) output.output += `\n\n${additionalContext}`;
    },
    event: async ({ event }) => {
      if (event.type === 'session.error') aborted.add(event.properties.sessionID);
      else if (event.type === 'session.idle') await stop(event);
      else if (['session.created', 'session.deleted'].includes(event.type)) await ask(event.type, { event });
    },
  };
  return hooks;
};
