// An agent that speaks the Agent Client Protocol, and follows a script: node acp-agent.cjs FOLDER
// FOLDER/acp.js is the body of an async function that does one turn and returns its result. It may
// use the names in `tools`. FOLDER/traffic gets every line that the client sends.
const { execSync } = require('node:child_process');
const fs = require('node:fs');
const readline = require('node:readline');

const folder = process.argv[2];
const sessionId = 'session';
const awaited = new Map();
let serial = 0;
let onCancel;
const cancelled = new Promise((resolve) => { onCancel = resolve; });

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const update = (sessionUpdate, more) =>
  send({ method: 'session/update', params: { sessionId, update: { sessionUpdate, ...more } } });
const say = (text) => update('agent_message_chunk', { content: { type: 'text', text } });
const note = (name) => fs.writeFileSync(`${folder}/${name}`, '');

function request(method, params) {
  const id = `request-${serial++}`;
  send({ id, method, params: { sessionId, ...params } });
  return new Promise((resolve) => awaited.set(id, resolve));
}

async function run(command) {
  const toolCall = { toolCallId: `call-${serial}`, kind: 'execute', rawInput: { command } };
  const options = ['allow_always', 'allow_once', 'reject_once']
    .map((kind) => ({ kind, optionId: kind, name: kind }));
  const { result } = await request('session/request_permission', { toolCall, options });
  if (result.outcome.optionId !== 'allow_once') return;
  const text = execSync(command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
  update('tool_call_update', { toolCallId: toolCall.toolCallId, status: 'completed',
    content: [{ type: 'content', content: { type: 'text', text } }] });
}

// Does the step as the project's scripted agent would, without asking.
function work() {
  update('tool_call', { toolCallId: 'work', title: 'The step', status: 'in_progress' });
  execSync(`sh "${folder}/agent.sh"`, { stdio: 'ignore' });
}

const tools = { send, update, say, note, request, run, work, cancelled, require };
const AsyncFunction = (async () => {}).constructor;
const turn = new AsyncFunction(...Object.keys(tools), fs.readFileSync(`${folder}/acp.js`, 'utf8'));
const models = { id: 'model', name: 'Model', category: 'model', type: 'select', currentValue: 'small',
  options: ['small', 'big'].map((value) => ({ value, name: value })) };
const modes = { currentModeId: 'auto',
  availableModes: ['auto', 'acceptEdits'].map((id) => ({ id, name: id })) };
const methods = {
  initialize: () => ({ protocolVersion: 1 }),
  'session/new': () => ({ sessionId, modes, configOptions: [models] }),
  'session/set_mode': () => ({}),
  'session/set_config_option': () => ({ configOptions: [models] }),
  'session/prompt': async () => await turn(...Object.values(tools)) ?? { stopReason: 'end_turn' },
};

readline.createInterface({ input: process.stdin }).on('line', async (line) => {
  fs.appendFileSync(`${folder}/traffic`, `${line}\n`);
  const message = JSON.parse(line);
  if (message.method === 'session/cancel') return onCancel();
  if (!message.method) return awaited.get(message.id)(message);
  try {
    send({ id: message.id, result: await methods[message.method]() });
  } catch (error) {
    if (error instanceof Error) throw error;
    send({ id: message.id, error });
  }
});
