"""What a job's worktree holds: the right code, the user's local files, and nothing stale."""

import json

import pytest

from support.site import commit_all, put
from support.waiting import wait_for


def ignore(project, *patterns):
    project.write(".gitignore", "".join(f"{each}\n" for each in ("node_modules", *patterns)))


def test_links_in_packages_lead_into_the_worktree(folder, builder):
    outside = folder.root.parent / "outside"
    packages = outside / "packages"
    ignore(folder)
    folder.write("lib/index.js", "module.exports = 'the user';")
    commit_all(folder)
    for place in (packages / ".bin", packages / ".pnpm/b/node_modules/@scope", outside / "tool"):
        place.mkdir(parents=True)
    (folder.root / "node_modules").symlink_to(packages)
    (outside / "global").symlink_to(folder.root / "lib")
    (outside / "tool/index.js").write_text("module.exports = 'outside';")
    links = {"direct": folder.root / "lib", "linked": outside / "global",
             "own": packages / "direct", ".pnpm/b/node_modules/@scope/deep": folder.root / "lib",
             ".bin/link.js": folder.root / "lib/index.js"}
    for link, target in (links | {"tool": "../tool"}).items():
        (packages / link).symlink_to(target)
    (packages / ".bin/shim").write_text(f"#!/bin/sh\ncat '{folder.root}/lib/index.js'\n")
    (packages / ".bin/shim").chmod(0o755)

    builder.plan("a", f"""const assert = require('assert');
for (const link of {json.dumps(list(links))})
  assert.equal(require(`../node_modules/${{link}}`), 'the job', link);
assert.equal(require('tool'), 'outside');
assert.match(String(require('child_process').execSync('node_modules/.bin/shim')), /the job/);
""", put("lib/index.js", "module.exports = 'the job';"))
    folder.tdad("autopilot")
    assert builder.calls() == ["a-fix-1"]
    assert (packages / "direct").readlink() == folder.root / "lib"


COPY_SCHEMA = "mkdir -p {0} && cp prisma/schema.prisma {0}/index.js"


@pytest.mark.parametrize("script, output", [
    ("postinstall", "node_modules/client"), ("generate", "generated"),
    (None, "node_modules/client")])
def test_code_is_generated_again_after_a_schema_fix(folder, builder, script, output):
    ignore(folder, "generated/")
    folder.write("package.json", {"scripts": {script or "other": COPY_SCHEMA.format(output)}})
    folder.write("prisma/schema.prisma", "module.exports = 'old';")
    folder.write(f"{output}/index.js", "module.exports = 'old';")
    if not script:
        folder.write("node_modules/.bin/prisma", f"#!/bin/sh\n{COPY_SCHEMA.format(output)}\n")
        (folder.root / "node_modules/.bin/prisma").chmod(0o755)
    commit_all(folder)
    builder.plan("a", f"require('assert').equal(require('../{output}'), 'new');",
                 put("prisma/schema.prisma", "module.exports = 'new';")
                 + 'tdad run a; echo $? > "$AGENT/own-run"')
    folder.tdad("autopilot")
    assert builder.calls() == ["a-fix-1"] and builder.note("own-run") == "0"
    assert "old" in folder.read(f"{output}/index.js")


@pytest.mark.parametrize("path", ["node_modules/rates/index.js", "src/node_modules/rates/index.js",
                                  ".env"])
def test_what_one_change_writes_at_the_gate_does_not_decide_on_the_next(folder, builder, path):
    ignore(folder, ".env")
    commit_all(folder)
    folder.write("node_modules/rates/index.js", "// the user")
    folder.write(".env", "// the user")
    builder.plan("a", then=put("src/a.js", builder.lib.app(first=f"""const fs = require('fs');
if (process.env.TDAD_SLOT === '0' && !fs.existsSync('src/b.js')) {{
  fs.mkdirSync(require('path').dirname('{path}'), {{ recursive: true }});
  fs.writeFileSync('{path}', '// patched');
}}""")))
    builder.plan("b", """const fs = require('fs');
if (process.env.TDAD_SLOT === '0')
  for (const file of [require.resolve('rates'), '.env'])
    require('assert').equal(fs.readFileSync(file, 'utf8'), '// the user');""")
    folder.tdad("link", "a", "b")
    folder.tdad("autopilot")
    assert builder.calls() == ["a-fix-1", "b-fix-1"]


def test_the_gate_keeps_its_packages_when_tools_only_write_caches(folder, builder):
    ignore(folder)
    folder.write("package.json", {"scripts": {
        "generate": "mkdir -p node_modules/client && echo $$ > node_modules/client/index.js"}})
    commit_all(folder)
    folder.write("node_modules/rates/index.js", "")
    count = ("mkdir -p node_modules/.cache && echo run >> node_modules/.cache/runs && "
             f"echo run >> '{builder.home}/all-'$TDAD_SLOT && "
             f"cat node_modules/.cache/runs > '{builder.home}/cached-'$TDAD_SLOT")
    folder.configure(test=folder.read_json(".tdad/config.json")["test"] | {"before": count})
    builder.plan("a")
    builder.plan("b")
    folder.tdad("link", "a", "b")
    folder.tdad("autopilot")
    assert "run\nrun" in builder.note("all-0") == builder.note("cached-0")


def test_a_fix_that_breaks_a_generator_is_told_and_its_litter_never_lands(folder, builder):
    folder.write("package.json", {"scripts": {"generate": "touch litter && node schema.js"}})
    folder.write("schema.js", "")
    commit_all(folder)
    builder.plan("a", then=put("schema.js", "// mended"))
    builder.on("a-fix-1", builder.build("a") + put("schema.js", "console.log('bad model'); x"))
    folder.tdad("autopilot")
    assert "x is not defined" in builder.prompt("a-fix-2")
    assert "litter" not in folder.git("ls-files")


@pytest.mark.parametrize("use, include", [
    ("require('./generated/' + 'factor.js');", None),
    ("require('fs').readFileSync('keys/a b.pem');", "*.pem\n!private.pem\n"),
], ids=["imported", "included"])
def test_ignored_files_that_the_app_needs_are_copied(folder, builder, use, include):
    ignore(folder, "src/generated/", "keys/")
    folder.write("src/a.js", builder.lib.app("0", first=use))
    if include:
        folder.write(".worktreeinclude", include)
    commit_all(folder)
    for path in ("src/generated/factor.js", "keys/a b.pem", "keys/private.pem"):
        folder.write(path, "")
    builder.plan("a", use, 'find keys src/generated -type f > "$AGENT/found"; true')
    folder.tdad("autopilot")
    assert builder.calls() == ["a-fix-1"]
    assert builder.note("found") == ("keys/a b.pem" if include else "src/generated/factor.js")


def test_the_users_rules_for_agents_hold_at_each_step_and_are_never_committed(folder, builder):
    rules = ["CLAUDE.md", "src/AGENTS.md", ".claude/settings.local.json", ".cursor/rules/a.mdc"]
    ignore(folder, "CLAUDE.md", ".claude/")
    commit_all(folder)
    for path in [*rules, ".claude/worktrees/other/CLAUDE.md"]:
        folder.write(path, f"{path}\n")
    look = f'cat {" ".join(rules)} .claude/*/*/* > "$AGENT/$call.seen" 2>/dev/null\n'
    builder.plan("a", then=look + "true")
    builder.on("a-fix-1", look + "rm CLAUDE.md; echo {} > .claude/settings.local.json\n"
               + put("src/a.js", builder.lib.app("0")))
    folder.tdad("autopilot")
    assert builder.note("a-fix-1.seen").split() == builder.note("a-fix-2.seen").split() == rules
    assert not set(rules) & set(folder.git("log", "--all", "--name-only", "--format=").split())
    assert folder.read("CLAUDE.md") == "CLAUDE.md\n"


def test_what_an_agent_wrote_to_ignored_files_is_kept_and_named(folder, builder):
    ignore(folder, "local/", "dist/", ".cache/", ".env")
    commit_all(folder)
    folder.write(".env", "A=1\n")
    builder.plan("a")
    builder.on("a-fix-1", builder.build("a", "require('../local/rates');")
               + "".join(put(path, "// rates") for path in
                         ("local/rates.js", "dist/x.js", ".cache/x", "node_modules/x/index.js"))
               + "echo B=2 >> .env; head -c 22000000 /dev/zero > local/huge")
    builder.on("a-fix-2", 'cat .env > "$AGENT/env"\n' + builder.build("a"))
    out = folder.tdad("autopilot").stdout
    named = "are not committed: .env, local/huge, local/rates.js (copies are in .tdad/state/"
    assert named in builder.prompt("a-fix-2") and named in out
    assert "too many to copy: local/huge)" in out
    [kept] = [each for each in (folder.root / ".tdad/state/ignored").iterdir() if each.is_dir()]
    assert {str(file.relative_to(kept)): file.read_text() for file in kept.rglob("*")
            if file.is_file()} == {".env": "A=1\nB=2\n", "local/rates.js.txt": "// rates"}
    assert builder.note("env") == "A=1" and folder.read(".env") == "A=1\n"


def green_feature(project, builder, first):
    """A feature that passes in the checkout, and is committed."""
    project.write("src/old.js", builder.lib.app(first=first))
    builder.lib.add("old", builder.lib.tests("old"))
    project.tdad("run", "old")
    commit_all(project)


@pytest.mark.parametrize("witness", ["feature", "check"])
def test_the_ignored_files_that_tests_need_are_found_before_any_agent(folder, builder, witness):
    use = "require('fs').readFileSync('certs/key'); require('fs').readFileSync('x.local');"
    ignore(folder, "certs/", "*.local", "*.db")
    for path in ("certs/key", "a.local", "x.local", "z.local", "dev.db"):
        folder.write(path, "")
    if witness == "feature":
        green_feature(folder, builder, use)
    else:
        folder.configure(checks={"test": "cat certs/key x.local"})
        commit_all(folder)
    builder.plan("a", use, 'ls -d certs *.local *.db > "$AGENT/found"; true')
    out = folder.tdad("autopilot").stderr
    assert "copies them into each worktree: certs, x.local. Name them in .worktreeinclude" in out
    assert builder.calls() == ["a-fix-1"] and builder.note("found").split() == ["certs", "x.local"]


def test_a_database_that_tests_need_is_named_and_not_copied(folder, builder):
    ignore(folder, "*.db")
    folder.write("dev.db", "my rows")
    green_feature(folder, builder, "require('fs').readFileSync('dev.db');")
    builder.plan("a")
    refusal = folder.tdad("autopilot", exits=3).stderr
    assert "lib/old" in refusal and "lacks dev.db" in refusal and ".worktreeinclude" in refusal
    assert "ENOENT" in refusal and builder.calls() == []
    folder.write(".worktreeinclude", "dev.db\n")
    folder.tdad("autopilot")


def test_one_flaky_failure_in_a_fresh_worktree_stops_nothing(folder, builder):
    ignore(folder, "*.db")
    folder.write("dev.db", "")
    flake = builder.home / "flake"
    green_feature(folder, builder, f"if (require('fs').existsSync('{flake}')) "
                  f"throw new Error(require('fs').rmSync('{flake}'));")
    flake.touch()
    builder.plan("a")
    folder.tdad("autopilot")
    assert not flake.exists()


@pytest.mark.parametrize("is_declared", [True, False], ids=["by-manifest", "by-experiment"])
def test_a_siblings_build_output_is_made_from_the_worktrees_source(folder, builder, is_declared):
    ignore(folder, "dist/")
    folder.write("package.json", {"workspaces": ["packages/*"],
                                  "dependencies": {"rates": "*"} if is_declared else {}})
    folder.write("packages/rates/package.json", {
        "name": "rates", "exports": {".": {"default": "./dist/index.js"}},
        "scripts": {"build": "mkdir -p dist && cp index.js dist/"}})
    for path in ("index.js", "dist/index.js"):
        folder.write(f"packages/rates/{path}", "module.exports = 'old';")
    (folder.root / "node_modules").mkdir()
    (folder.root / "node_modules/rates").symlink_to("../packages/rates")
    if is_declared:
        commit_all(folder)
    else:
        green_feature(folder, builder, "require('rates');")
    builder.plan("a", "require('assert').equal(require('rates'), 'new');",
                 put("packages/rates/index.js", "module.exports = 'new';"))
    assert "each worktree runs `npm run build" in folder.tdad("autopilot").stderr
    assert builder.calls() == ["a-fix-1"] and "old" in folder.read("packages/rates/dist/index.js")


def test_a_generator_that_already_fails_blocks_nothing(folder, builder):
    folder.write("package.json", {"scripts": {"codegen": "node missing.js"}})
    commit_all(folder)
    builder.plan("a")
    assert "do without it: `npm run codegen` failed" in folder.tdad("autopilot").stderr


def test_the_users_own_generate_command_replaces_the_scripts(folder, builder):
    ignore(folder, "made.js")
    folder.write("package.json", {"scripts": {"generate": f"touch '{builder.home}/script'"}})
    folder.configure(worktree={"generate": "touch made.js"})
    commit_all(folder)
    builder.plan("a", "require('../made.js');")
    folder.tdad("autopilot")
    assert builder.calls() == ["a-fix-1"] and builder.note("script") is None


def test_a_killed_step_loses_no_ignored_file_and_commits_no_rules(folder, builder):
    ignore(folder, "*.local", ".env")
    commit_all(folder)
    folder.write(".env", "A=1\n")
    folder.write("AGENTS.md", "Leave billing alone.\n")
    builder.plan("a")
    builder.on("a-fix", builder.build("a") + put("notes.local", "mine")
               + '[ -f "$AGENT/held" ] || { touch "$AGENT/held"; sleep 600; }; rm notes.local')
    run = folder.start("autopilot")
    wait_for((builder.home / "held").exists, "the agent")
    run.kill()
    run.communicate()
    assert "are not committed: notes.local (" in folder.tdad("autopilot").stdout
    assert "AGENTS.md" not in folder.git("log", "--all", "--name-only", "--format=")
