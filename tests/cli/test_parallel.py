"""Several jobs at once, and the gate onto the user's branch."""

import shutil

import pytest

from support.site import (IMPORT, add_feature, answer, commit_all, meet, path_of, put, subjects)
from support.waiting import wait_for

pytestmark = pytest.mark.runner("node")


def held_at_fix(site, agent):
    agent.plan("a")
    agent.on("a-fix", 'pwd > "$AGENT/where";' + meet("a", "user") + put("public/a.txt", "a"))
    run = site.start("autopilot")
    wait_for((agent.home / "at-a").exists, "the fixer")
    return run


def let_go(agent, run, exits=0):
    (agent.home / "at-user").touch()
    out, err = run.communicate()
    assert run.returncode == exits, out + err
    return out


def test_two_that_break_each_other_never_leave_the_branch_red(site, agent):
    agent.plan("a", "b")
    site.configure(autopilot={"maxFixes": 2})
    for name, other in ("ab", "ba"):
        # Each passes alone; together, each hides the other's file.
        agent.on(f"{name}-fix-1", meet(name, other) + put(f"public/{name}.txt", name)
                 + put(f"hide-{other}", ""))
        agent.on(f"{name}-fix-2", "rm hide-*")
    site.write("server.cjs", site.read("server.cjs").replace(
        "`public${request.url}`",
        "require('fs').existsSync(`hide-${request.url[1]}`) ? 'none' : `public${request.url}`"))
    commit_all(site)

    site.tdad("autopilot")
    [second] = [call[0] for call in agent.calls() if call.endswith("fix-2")]
    assert subjects(site)[-1] == f"feat(site): {second}"
    assert "clean checkout" in agent.prompt(f"{second}-fix-2")
    for commit in ("HEAD~1", "main"):
        site.git("checkout", "--quiet", commit)
        site.tdad("verify")


def test_two_that_edit_the_same_lines_both_land(site, agent):
    agent.plan("a", "b")
    site.write("routes.js", "// routes\n")
    site.write("package-lock.json", "{}\n")
    site.configure(worktree={"setup": "true"})
    commit_all(site)
    for name, other in ("ab", "ba"):
        agent.on(f"{name}-fix", meet(name, other) + put(f"public/{name}.txt", name)
                 + f"echo {name} >> routes.js; echo {name} >> package-lock.json")
        agent.on(f"{name}-merge-1", answer("DONE"))
        agent.on(f"{name}-merge", "sed -i '/^[<=>]/d' routes.js")

    site.tdad("autopilot")
    merges = [call for call in agent.calls() if "merge" in call]
    assert [call[2:] for call in merges] == ["merge-1", "merge-2"]
    assert "`routes.js`" in agent.prompt(merges[0])
    assert "package-lock" not in agent.prompt(merges[0])
    assert sorted(site.read("routes.js").split("\n")) == ["", "// routes", "a", "b"]
    assert [each["state"] for each in site.status()["features"]] == ["green", "green"]
    assert site.git("log", "--merges") == ""


def test_two_writers_that_add_the_same_helper_both_land(site, agent):
    agent.plan("a", "b")
    helper = ".tdad/workflows/helpers.js"
    for name, other in ("ab", "ba"):
        agent.on(f"{name}-tests", f"echo \"export const {name} = '{name}';\" >> {helper};"
                 + put(path_of(name, ".test.js"), IMPORT + f"""
                 import {{ {name} }} from '../../helpers.js';
                 test('It serves {name}', async ({{ request }}) => {{
                   expect(await (await request.get('/{name}.txt')).text()).toBe({name}); }});"""))
        agent.on(f"{name}-fix", meet(name, other) + put(f"public/{name}.txt", name))
    site.tdad("autopilot")
    assert len(site.read(helper).splitlines()) == 2
    site.tdad("verify")


@pytest.mark.runner("playwright")
def test_each_job_has_its_own_copy_branch_and_variables(site, agent):
    agent.plan("a", "b")
    site.write(".env", "DATABASE_URL=postgres://localhost/shop\n")
    for name, other in ("ab", "ba"):
        agent.on(f"{name}-bdd", meet(name, other) + f"""
            [ -L node_modules ] || echo "$(git branch --show-current) $DB $(cat .env)" \\
              > "$AGENT/{name}"
            """ + answer("STUCK: looking"))
    assert "one at a time, since .env names a database" in site.tdad("autopilot", exits=1).stderr

    site.configure(worktree={"env": {"DB": "shop_{slot}"}})
    for name in "ab":
        site.tdad("retry", name)
    assert "database" not in site.tdad("autopilot", exits=1).stderr
    a, b = (agent.note(name).split() for name in "ab")
    assert a[0].startswith("tdad/a-") and b[0].startswith("tdad/b-")
    assert {a[1], b[1]} == {"shop_1", "shop_2"} and a[2].startswith("DATABASE_URL=")


def test_the_longest_chain_goes_first(site, agent):
    agent.plan("alone", "first", "second")
    site.tdad("link", "first", "second")
    site.tdad("autopilot", "--jobs", "1", "--steps", "bdd")
    assert agent.calls()[0] == "first-bdd-1"


def test_what_fails_on_the_bare_tip_is_reported_and_not_blamed(site, agent):
    add_feature(site, "old", built=True)
    site.tdad("run")
    site.write("public/old.txt", "broken by the user")
    agent.plan("a")
    commit_all(site)
    assert "failing without this change too: site/old" in site.tdad("autopilot", "a").stdout
    assert site.feature("site/old")["state"] == "red"


def test_a_stale_prerequisite_is_run_again_first(site, agent):
    add_feature(site, "old", built=True)
    site.tdad("run")
    site.write("public/old.txt", "broken by the user")
    agent.plan("a")
    site.tdad("link", "old", "a")
    commit_all(site)
    assert "waits for site/old" in site.tdad("autopilot", "a", exits=1).stdout
    assert agent.calls() == []


def test_the_user_commits_and_switches_branch_mid_run(site, agent):
    run = held_at_fix(site, agent)
    site.write("mine.js", "// mine")
    commit_all(site, "mine")
    site.git("checkout", "--quiet", "-b", "elsewhere")
    site.write("mine.js", "// unsaved")
    let_go(agent, run)
    assert site.git("log", "-2", "--format=%s", "main").splitlines() == ["feat(site): a", "mine"]
    assert subjects(site)[-1] == "mine" and site.git("status", "--short") == " M mine.js\n"


def test_an_ignored_file_of_the_users_is_not_overwritten(site, agent):
    run = held_at_fix(site, agent)
    site.write("public/a.txt", "mine")
    site.write("public/.gitignore", "*")
    assert "public/a.txt" in let_go(agent, run, exits=1)
    assert site.read("public/a.txt") == "mine"


def test_a_worktree_deleted_mid_run(site, agent):
    run = held_at_fix(site, agent)
    shutil.rmtree(agent.note("where"))
    assert "has been deleted" in let_go(agent, run, exits=3)
    site.tdad("autopilot")
    assert agent.calls() == ["a-bdd-1", "a-tests-1", "a-fix-1", "a-fix-1"]


@pytest.mark.runner("playwright")
def test_a_project_in_a_monorepos_subfolder(site, agent):
    shutil.rmtree(site.root / ".git")
    site.git("init", "--quiet", "--initial-branch=main", "..")
    site.write("../.gitignore", "/home\n/agent\nnode_modules\n")
    (site.root / "node_modules").rename(site.root.parent / "node_modules")
    agent.plan("a")
    site.git("add", "--all", "..")
    site.git("commit", "--quiet", "-m", "start")
    assert "your checkout" not in site.tdad("autopilot").stderr
    assert site.feature("site/a")["state"] == "green"


def test_a_failing_set_up_command_is_named_before_an_agent_starts(site, agent):
    agent.plan("a")
    site.configure(worktree={"setup": "echo no network; exit 9"})
    assert "exit code 9: no network" in site.tdad("autopilot", exits=3).stderr
    assert agent.calls() == []
    assert len(site.git("worktree", "list").splitlines()) == 1
