// Playwright's entry point when the project's config is an ES module.
import { pathToFileURL } from 'node:url';
import './await-servers.cjs';
import './watch-expect.cjs';
import { adapt } from './adapt.cjs';
import plan from './plan.cjs';

export default adapt(await import(pathToFileURL(String(plan.config)).href));
