"""The Results page: from a missing Playwright, through a real run, to the user's editor."""

import re
import shutil
from pathlib import Path

from support.project import NODE_MODULES, SOURCE
from support.site import IMPORT, add_feature, path_of

WHEEL_DOWN = 5
TESTS = IMPORT + """
test('It serves notes <b>&', async ({ page }) => {
  await page.goto('/');
  await page.click('#price');
  await page.click('#login');
  await page.getByText('Refused').waitFor();
  try { await page.click('#logout', { timeout: 1 }); } catch { /* The test goes on. */ }
  expect(await page.textContent('h1')).toBe('<i>Welcome');
});
test('adds up many', async ({ request }) => {
  expect(await (await request.get('/total?count=10')).text()).toBe('50');
});
"""


def set_up_editor(home):
    """One with the name of a known editor, which only writes down its arguments."""
    program = home / "code"
    program.write_text('#!/bin/sh\necho "$@" >> "$0.log"\n')
    program.chmod(0o755)
    applications = home / ".local/share/applications"
    applications.mkdir(parents=True)
    (applications / "code.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Code\nExec={program} %f\n")
    (applications / "mimeapps.list").write_text(
        "[Default Applications]\ntext/plain=code.desktop\nimage/png=code.desktop\n")
    (home / "code.log").touch()
    return home / "code.log"


def set_up_notes(project, vendor):
    """Playwright is declared but not installed."""
    shutil.copytree(SOURCE / "tests/cli/notes", project.root, dirs_exist_ok=True)
    for name in ("@playwright", "playwright", "playwright-core"):
        shutil.copytree(NODE_MODULES / name, vendor / "node_modules" / name)
    project.write("package.json", {"devDependencies": {
        "@playwright/test": f"file:{vendor}/node_modules/@playwright/test"}})
    project.write(".env", "STRIPE=sk-env-value-1\n")
    project.configure(servers={"ui": {"command": "node server.cjs"}})
    project.env["npm_config_offline"] = "true"
    project.write("server.cjs", project.read("server.cjs").replace("node_modules/library/", ""))
    project.write("library.js", "")
    add_feature(project, "notes", TESTS)


def test_install_run_and_follow_the_evidence(project, open_window, tmp_path):
    set_up_notes(project, tmp_path / "vendor")
    opened = set_up_editor(Path(project.env["HOME"]))
    project.tdad("run", exits=3)
    window = open_window(inspector=True)
    window.open_folder("site, error")
    window.select("notes, error")
    window.tap("Results", "tab")
    page = window.find("Inspector", "group")

    def expect_opening(name, role, arguments):
        window.find(name, role, page).activate()
        window.until(lambda: opened.read_text().endswith(f"{arguments}\n"), arguments)

    window.key("ctrl+comma")
    preferences = window.front_dialog("Preferences")
    window.tap("Doctor", "tab", preferences)
    window.press("Run Doctor", preferences)
    window.press("Trust and Run", window.dialog("Trust This Project?"))
    window.find("Install", "button", preferences)
    window.front_dialog("Preferences")
    window.key("Escape")
    window.wait_until_no_dialog()

    window.find("npm install", "label", page)
    window.tap("Install", within=page)
    window.card("notes, red")
    window.find(re.compile('Expected: "<i>Welcome"'), "label", page)
    assert not window.look("Install", "button", page)
    window.wait_for_text("Failing code", "expect(await page.textContent('h1'))", page)
    window.find(re.compile('Got: {"problem":"no such user","accessToken":"\\[masked]"}'), "label",
                window.find("POST /session 401", "list item", page))
    window.find(re.compile("^The login answered 401"), "label", page)
    window.find(re.compile("^Uncaught TypeError"), "label", page)
    window.find(re.compile("^TimeoutError: page.click"), "label", page)
    window.find("src/discount.ts", "list item", page)
    window.check_names()

    window.tap("notes.test.js:9", within=page)
    window.until(lambda: opened.read_text() == (
        f"--goto {project.root / path_of('notes', '.test.js')}:9\n"), "the test in the editor")
    expect_opening("Open Screenshot", "button", "/screenshots/it-serves-notes-b.png")
    expect_opening("Open Full Trace", "button", "/trace-files/trace-it-serves-notes-b.json")

    # Only the first failure starts open.
    assert not window.look("GET /total?count=10 200", within=page)
    window.tap("[API] It serves notes", "list item", page)
    window.wait_until_gone("Open Screenshot")
    window.tap(re.compile("^adds up many"), "list item", page)
    window.find("GET /total?count=10 200", "list item", page)
    window.xdotool("click", "--repeat", 10, "--delay", 20, WHEEL_DOWN)
    window.tap("total.cjs", "list item", page)
    window.until(lambda: opened.read_text().endswith("/total.cjs:3\n"), "the file in the editor")
