// Stands in for a coding agent by copying prepared edits into the project. No AI is involved.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { banner, describeAddition, describeEdit, paint } from './narrate.mjs';
import { planStep } from './plan.mjs';

const STEP_MILLISECONDS = 1500;
const UNKNOWN =
  "This replay knows only the steps of the example's own features. " +
  'For anything else, pick a real agent (tdad autopilot --agent NAME).';

/**
 * Spreads the lines over one step's time, scaled by TDAD_REPLAY_PACE.
 *
 * @param {string[]} lines
 */
async function narrate(lines) {
  const pace = Number.parseFloat(process.env.TDAD_REPLAY_PACE ?? '');
  const delay = ((Number.isFinite(pace) ? pace : 1) * STEP_MILLISECONDS) / lines.length;
  for (const line of lines) {
    console.log(line);
    if (delay > 0) await sleep(delay);
  }
}

/**
 * @param {import('./plan.mjs').Edit} edit
 * @returns {string[]} What to show for it.
 */
function apply({ source, target, featured, appends }) {
  const before = existsSync(target) ? readFileSync(target, 'utf8') : null;
  const prepared = readFileSync(source, 'utf8');
  const after = appends ? `${before}\n${prepared}` : prepared;
  if (before === after) return [];

  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, after);
  if (appends) return describeAddition(relative('.', target), prepared);
  return describeEdit(relative('.', target), before, after, featured);
}

/** @returns {Promise<string>} The answer for the done file. */
async function replay() {
  const step = process.env.TDAD_STEP ?? '';
  const feature = process.env.TDAD_FEATURE ?? '';
  const directory = process.env.TDAD_FEATURE_DIR || `.tdad/workflows/${feature}`;
  const attempt = Number(process.env.TDAD_ATTEMPT) || 1;
  const testFile = process.env.TDAD_TEST_FILE ?? '';
  console.log(banner(feature, step, attempt));

  const plan = planStep({ step, feature, directory, attempt, testFile });
  if (!plan) {
    console.log(`${paint('yellow', 'Stuck.')} ${UNKNOWN}`);
    return `STUCK: ${UNKNOWN}`;
  }

  const lines = plan.edits.flatMap(apply);
  const wasInPlace = plan.edits.length > 0 && lines.length === 0;
  const notes = wasInPlace ? 'The prepared edits were already in place.' : plan.notes;
  await narrate([...lines, '', `${paint('green', 'Done.')} ${notes}`]);
  return `DONE: ${notes}`;
}

const doneFile = process.env.TDAD_DONE_FILE;
if (doneFile) {
  const answer = await replay();
  mkdirSync(dirname(doneFile), { recursive: true });
  writeFileSync(doneFile, `${answer}\n`);
} else {
  console.error('TDAD_DONE_FILE is not set. The replay is started by TDAD: run tdad autopilot.');
  process.exitCode = 2;
}
