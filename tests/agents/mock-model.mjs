// A scripted stand-in model server, for testing real coding-agent CLIs offline.
// Needs Node 18+, has no dependencies, listens on 127.0.0.1 only, accepts any API key.
//
// Usage: node mock-model.mjs --script steps.json [--port N] [--log requests.jsonl]
//   Prints its base URL (called URL below) on stdout once it listens; the default port is a free one.
//   --log appends one line per request: {method, path, step, body, key}. The key is the made-up one.
//   Use one server for one agent process at a time. Run both in a loopback-only network
//   namespace, with an empty environment and a throwaway HOME.
//
// steps.json is an array. Each request that offers tools takes the next step:
//   {"text": "All done."}                           answer and end the turn
//   {"tool": "Write", "args": {...}}                call a JSON tool
//   {"tool": "apply_patch", "input": "raw text"}    call a free-form tool (Responses format only)
//   {"status": 429, "headers": {...}, "body": {...}, "times": 2}
//                                                   fail; without "times", every later request fails too
//   Any step may carry "delayMs". After the last step the answer is "Done.".
//   A step with "when": "TEXT" waits for a request that contains TEXT; until then the answer is "Done.".
//   "{cwd}" in a step stands for the working directory that Qwen Code names in its request.
//   Side requests (no tools, or a JSON schema for the answer: titles, summaries) get "ok" and take no step.
//   Every answer reports 100 input and 20 output tokens.
//
// Claude Code: POST /v1/messages (Anthropic Messages, SSE)
//   env    ANTHROPIC_BASE_URL=URL ANTHROPIC_API_KEY=fake CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1
//          DISABLE_AUTOUPDATER=1; CLAUDE_CODE_MAX_RETRIES=0 makes failures immediate
//   TUI    needs ~/.claude.json: {"hasCompletedOnboarding":true,
//          "customApiKeyResponses":{"approved":["<last 20 characters of the key>"]}}
//   tools  Write{file_path,content} Read{file_path} Edit{file_path,old_string,new_string} Bash{command}
//   limit  CLAUDE_CODE_OAUTH_TOKEN=fake in place of the key; status 429 with the headers
//          anthropic-ratelimit-unified-status: rejected, -reset: <epoch>, -representative-claim: five_hour
// Gemini CLI: POST /v1beta/models/MODEL:streamGenerateContent?alt=sse
//   env    GOOGLE_GEMINI_BASE_URL=URL GEMINI_API_KEY=fake; pass -m MODEL to skip a slow routing request
//   file   ~/.gemini/settings.json: {"security":{"auth":{"selectedType":"gemini-api-key"}},
//          "privacy":{"usageStatisticsEnabled":false},"general":{"enableAutoUpdate":false}}
//   tools  write_file{file_path,content} replace{file_path,instruction,old_string,new_string}
//          run_shell_command{command}
//   limit  status 429, body {"error":{"code":429,"message":"x","details":[{"@type":
//          "type.googleapis.com/google.rpc.QuotaFailure","violations":[{"quotaId":"RequestsPerDay"}]}]}}
// Codex: POST /v1/responses (OpenAI Responses, SSE)
//   file   ~/.codex/config.toml: model_provider="mock", check_for_update_on_startup=false,
//          [analytics] enabled=false, [model_providers.mock] name="mock" base_url="URL/v1"
//          env_key="MOCK_KEY" wire_api="responses"; env MOCK_KEY=fake
//   tools  default model: free-form exec, whose input is JavaScript such as
//          text(await tools.exec_command({cmd:"make test"})) or text(await tools.apply_patch("PATCH"))
//          with -m gpt-5.5: free-form apply_patch, and exec_command{cmd}
//          PATCH is "*** Begin Patch\n*** Add File: a.txt\n+line\n*** End Patch\n"
//   limit  status 429, body {"error":{"type":"usage_limit_reached","plan_type":"plus","resets_at":<epoch>}}
// OpenCode: POST /v1/chat/completions (OpenAI Chat, SSE)
//   env    OPENCODE_CONFIG_CONTENT={"model":"mock/m","provider":{"mock":{"npm":"@ai-sdk/openai-compatible",
//          "options":{"baseURL":"URL/v1","apiKey":"fake"},"models":{"m":{}}}}}
//          OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_LSP_DOWNLOAD=1
//          OPENCODE_DISABLE_DEFAULT_PLUGINS=1 npm_config_offline=true (else a plugin stalls start-up ~90 s)
//   tools  write{filePath,content} edit{filePath,oldString,newString} bash{command}
// Copilot CLI: POST /v1/chat/completions (OpenAI Chat, SSE)
//   env    COPILOT_PROVIDER_BASE_URL=URL/v1 COPILOT_PROVIDER_API_KEY=fake COPILOT_MODEL=mock
//          COPILOT_OFFLINE=true COPILOT_AUTO_UPDATE=false
//   tools  create{path,file_text} edit{path,old_str,new_str} bash{command,description}

import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const { values: options } = parseArgs({
  options: { script: { type: 'string' }, port: { type: 'string', default: '0' }, log: { type: 'string' } },
});
if (!options.script) {
  console.error('usage: node mock-model.mjs --script steps.json [--port N] [--log requests.jsonl]');
  process.exit(2);
}

const INPUT_TOKENS = 100;
const OUTPUT_TOKENS = 20;
const steps = JSON.parse(readFileSync(options.script, 'utf8'))
  .flatMap((step) => Array(step.times ?? 1).fill(step));
let position = 0;
let serial = 0;

const newId = (prefix) => `${prefix}_mock${++serial}`;
const argsText = (step) => JSON.stringify(step.args ?? {});

// Codex lists its tools inside "input" for some models, and offers them in its title request too.
function isSideRequest(body) {
  const holders = [body, ...(Array.isArray(body.input) ? body.input : [])];
  return !holders.some((holder) => holder.tools?.length > 0) || body.text?.format?.type === 'json_schema';
}

function takeStep(body) {
  const step = steps[position] ?? { text: 'Done.' };
  if (step.status && !step.times) return step;
  if (isSideRequest(body)) return { text: 'ok' };
  if (step.when && !JSON.stringify(body).includes(step.when)) return { text: 'Done.' };
  position++;
  const folder = JSON.stringify(body).match(/working in the directory: (.*?)\\n/)?.[1];
  return folder ? JSON.parse(JSON.stringify(step).replaceAll('{cwd}', () => folder)) : step;
}

function sendJson(res, value, status = 200, headers = {}) {
  res.writeHead(status, { 'content-type': 'application/json', ...headers });
  res.end(JSON.stringify(value));
}

// Server-sent events. An event with a "type" also gets it as its name; strings go out as they are.
function sendEvents(res, events) {
  res.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache' });
  for (const event of events) {
    if (event.type) res.write(`event: ${event.type}\n`);
    res.write(`data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
  }
  res.end();
}

const anthropic = {
  path: /\/messages$/,
  error(status, message) {
    const types = { 400: 'invalid_request_error', 401: 'authentication_error', 429: 'rate_limit_error' };
    return { type: 'error', error: { type: types[status] ?? 'api_error', message } };
  },
  answer(res, step, body) {
    const usage = { input_tokens: INPUT_TOKENS, output_tokens: OUTPUT_TOKENS };
    const message = { id: newId('msg'), type: 'message', role: 'assistant', model: body.model, usage };
    const stop = { stop_reason: step.tool ? 'tool_use' : 'end_turn', stop_sequence: null };
    const block = step.tool
      ? { type: 'tool_use', id: newId('toolu'), name: step.tool, input: step.args ?? {} }
      : { type: 'text', text: step.text };
    if (!body.stream) return sendJson(res, { ...message, ...stop, content: [block] });
    const [empty, delta] = step.tool
      ? [{ ...block, input: {} }, { type: 'input_json_delta', partial_json: argsText(step) }]
      : [{ ...block, text: '' }, { type: 'text_delta', text: step.text }];
    sendEvents(res, [
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      { type: 'content_block_start', index: 0, content_block: empty },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: stop, usage },
      { type: 'message_stop' },
    ]);
  },
};

const gemini = {
  path: /:(streamG|g)enerateContent$/,
  error(code, message) {
    const names = { 400: 'INVALID_ARGUMENT', 401: 'UNAUTHENTICATED', 429: 'RESOURCE_EXHAUSTED' };
    return { error: { code, message, status: names[code] ?? 'INTERNAL' } };
  },
  answer(res, step, body, path) {
    const part = step.tool ? { functionCall: { name: step.tool, args: step.args ?? {} } } : { text: step.text };
    const reply = {
      candidates: [{ index: 0, content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: INPUT_TOKENS,
        candidatesTokenCount: OUTPUT_TOKENS,
        totalTokenCount: INPUT_TOKENS + OUTPUT_TOKENS,
      },
    };
    if (path.endsWith(':streamGenerateContent')) sendEvents(res, [reply]);
    else sendJson(res, reply);
  },
};

function openaiError(status, message) {
  const codes = { 400: 'invalid_request_error', 401: 'invalid_api_key', 429: 'rate_limit_exceeded' };
  const code = codes[status] ?? 'server_error';
  return { error: { message, type: code, code } };
}

function responsesItem(step) {
  if (!step.tool) {
    const content = [{ type: 'output_text', text: step.text, annotations: [] }];
    return { type: 'message', id: newId('msg'), role: 'assistant', content };
  }
  const call = { id: newId('item'), call_id: newId('call'), name: step.tool };
  return step.input === undefined
    ? { type: 'function_call', ...call, arguments: argsText(step) }
    : { type: 'custom_tool_call', ...call, input: step.input };
}

const openaiResponses = {
  path: /\/responses$/,
  error: openaiError,
  answer(res, step, body) {
    const item = { ...responsesItem(step), status: 'completed' };
    const started = { id: newId('resp'), object: 'response', model: body.model, status: 'in_progress', output: [] };
    const usage = { input_tokens: INPUT_TOKENS, output_tokens: OUTPUT_TOKENS, total_tokens: INPUT_TOKENS + OUTPUT_TOKENS };
    const finished = { ...started, status: 'completed', output: [item], usage };
    if (!body.stream) return sendJson(res, finished);
    sendEvents(res, [
      { type: 'response.created', response: started },
      { type: 'response.output_item.added', output_index: 0, item },
      { type: 'response.output_item.done', output_index: 0, item },
      { type: 'response.completed', response: finished },
    ]);
  },
};

const openaiChat = {
  path: /\/chat\/completions$/,
  error: openaiError,
  answer(res, step, body) {
    const head = { id: newId('chatcmpl'), created: 0, model: body.model };
    const usage = { prompt_tokens: INPUT_TOKENS, completion_tokens: OUTPUT_TOKENS, total_tokens: INPUT_TOKENS + OUTPUT_TOKENS };
    const finish_reason = step.tool ? 'tool_calls' : 'stop';
    const message = { role: 'assistant', content: step.text ?? null };
    if (step.tool) {
      const call = { name: step.tool, arguments: argsText(step) };
      message.tool_calls = [{ index: 0, id: newId('call'), type: 'function', function: call }];
    }
    if (!body.stream) {
      return sendJson(res, { ...head, object: 'chat.completion', choices: [{ index: 0, message, finish_reason }], usage });
    }
    const chunk = { ...head, object: 'chat.completion.chunk' };
    sendEvents(res, [
      { ...chunk, choices: [{ index: 0, delta: message, finish_reason: null }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage },
      '[DONE]',
    ]);
  },
};

async function handle(req, res) {
  const chunks = [];
  for await (const chunk of req) chunks.push(chunk);
  const body = JSON.parse(Buffer.concat(chunks).toString() || '{}');
  const path = req.url.split('?')[0];
  const format = req.method === 'POST' && [anthropic, gemini, openaiResponses, openaiChat].find((f) => f.path.test(path));
  const step = format ? takeStep(body) : null;
  const key = req.headers.authorization ?? req.headers['x-api-key'] ?? req.headers['x-goog-api-key'];
  if (options.log) appendFileSync(options.log, `${JSON.stringify({ method: req.method, path: req.url, step, body, key })}\n`);

  if (path.endsWith('/count_tokens')) return sendJson(res, { input_tokens: INPUT_TOKENS });
  if (path.endsWith(':countTokens')) return sendJson(res, { totalTokens: INPUT_TOKENS });
  if (!format) return sendJson(res, { error: { message: `no such endpoint: ${path}` } }, 404);
  if (step.delayMs) await sleep(step.delayMs);
  if (step.status) {
    return sendJson(res, step.body ?? format.error(step.status, 'scripted failure'), step.status, step.headers);
  }
  format.answer(res, step, body, path);
}

const server = createServer((req, res) => {
  handle(req, res).catch((error) => {
    console.error(`mock-model: ${error.message}`);
    if (res.headersSent) res.end();
    else sendJson(res, { error: { message: error.message } }, 400);
  });
});
server.listen(Number(options.port), '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
