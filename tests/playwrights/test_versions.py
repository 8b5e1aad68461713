"""The fixtures on the oldest Playwright that TDAD supports, and on the newest that npm has."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from cli import test_evidence as evidence
from cli.test_evidence_ranking import check_caught_errors
from support.site import IMPORT, add_feature, set_up_site

OLD_CONFIG = {"playwright.config.js": """EXPORT { testDir: './workflows', retries: 2, projects: [
  { name: 'ui', grep: /prices|greets|logs in/, use: { baseURL: 'http://localhost:5173' } },
  { name: 'api', grep: /adds up a few/, use: { baseURL: 'http://localhost:5173' } }] };"""}
NEW_CONFIG = {
    "playwright.generated.js": "EXPORT { workers: 1, use: { baseURL: 'http://localhost:5173' } };",
    "playwright.user.js": "EXPORT { use: { locale: 'en-GB' } };",
    "lock.cjs": "module.exports = () => {};",
    "playwright.config.js": """// TDAD_WRAPPER_CONFIG_V2
IMPORTS
EXPORT { ...generated, use: { ...generated.use, ...user.use }, testDir: './workflows',
         globalSetup: './lock.cjs' };"""}

SYNTAXES = {
    "module": (IMPORT, "export default", "import {0} from './playwright.{0}.js';"),
    "commonjs": (evidence.REQUIRE, "module.exports =", "const {0} = require('./playwright.{0}');"),
}


@pytest.fixture(scope="session", params=["1.48.0", "latest"])
def node_modules(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("playwright")
    subprocess.run(["npm", "install", "--prefix", folder, "--no-audit", "--no-fund",
                    f"@playwright/test@{request.param}"], check=True,
                   env=os.environ | {"PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD": "1"})
    print(json.loads(Path(folder, "node_modules/playwright/package.json").read_text())["version"])
    return folder / "node_modules"


@pytest.fixture
def notes(project, node_modules):
    set_up_site(project)
    for link in (project.root / "node_modules").iterdir():
        link.unlink()
        link.symlink_to(node_modules / link.name)
    return evidence.add_notes_app(project)


@pytest.mark.parametrize("config", [OLD_CONFIG, NEW_CONFIG], ids=["old", "new"])
@pytest.mark.parametrize("module_type", SYNTAXES)
def test_all_evidence(notes, module_type, config):
    header, export, import_line = SYNTAXES[module_type]
    imports = "\n".join(import_line.format(name) for name in ("generated", "user"))
    notes.write("package.json", {"type": module_type})
    for name, text in config.items():
        notes.write(f".tdad/{name}", text.replace("EXPORT", export).replace("IMPORTS", imports))
    add_feature(notes, "notes", header + evidence.TESTS)
    evidence.run_and_check_the_evidence(notes)


@pytest.mark.parametrize("module_type", SYNTAXES)
def test_caught_errors(notes, module_type):
    check_caught_errors(notes, module_type)


@pytest.mark.parametrize("check", [
    evidence.test_api_tests_start_no_browser_and_alike_titles_keep_their_traces,
    evidence.test_recording_changes_nothing_that_a_test_sees,
    evidence.test_a_server_that_playwright_starts,
])
def test_the_rest(notes, check):
    check(notes)
