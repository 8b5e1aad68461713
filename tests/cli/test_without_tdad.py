"""A teammate who has no TDAD runs the features' tests with Playwright's own command."""

import subprocess

from support.project import NODE_MODULES
from support.site import IMPORT, add_feature, processes_in
from support.waiting import wait_for

PAGE_TEST = IMPORT + """\
const address = process.env.TDAD_URL_UI;
test('[UI-001] It serves b', async ({ page }) => {
  await page.goto('/b.txt');
  expect(page.url()).toBe(`${address}/b.txt`);
  await expect(page.getByText('b', { exact: true })).toBeVisible();
});
"""


def run_playwright(site, *options):
    return subprocess.run(["node", NODE_MODULES / "@playwright/test/cli.js", "test", *options],
                          cwd=site.root, env=site.env, capture_output=True, text=True)


def test_the_servers_and_hooks_of_the_settings_run_once_for_all_workers(site):
    add_feature(site, "a", built=True)
    add_feature(site, "b", PAGE_TEST)
    site.configure(servers={"ui": {"command": "echo {port} >> started; node server.cjs"}},
                   test={"before": "printf b > public/b.txt; echo $DB >> hooks",
                         "after": "echo after >> hooks"},
                   worktree={"env": {"DB": "test_{slot}"}})
    site.write(".tdad/config.json", "\ufeff// Ours\r\n" + site.read(".tdad/config.json"))

    assert "2 tests" in run_playwright(site, "--list").stdout
    assert not (site.root / "hooks").exists()

    ran = run_playwright(site, "--workers", "2")
    assert ran.returncode == 0 and "2 passed" in ran.stdout, ran.stdout + ran.stderr
    assert site.read("hooks").split() == ["test_17", "after"]
    assert len(site.read("started").split()) == 1
    wait_for(lambda: not processes_in(site.root), "the server to end")


def test_a_config_that_says_where_the_app_is_gets_nothing_started(site):
    add_feature(site, "a", built=True)
    site.configure(test={"before": "echo before > hooks"})
    site.write("playwright.config.js",
               "module.exports = { use: { baseURL: 'http://127.0.0.1:1' } };")
    ran = run_playwright(site)
    assert ran.returncode == 1 and "127.0.0.1:1" in ran.stdout
    assert not (site.root / "hooks").exists()


def test_a_server_that_ends_is_named(site):
    add_feature(site, "a", built=True)
    site.configure(servers={"ui": {"command": "echo no such script >&2; exit 3"}})
    ran = run_playwright(site)
    assert ran.returncode != 0
    assert "no such script" in ran.stderr and "The server “ui”" in ran.stderr
