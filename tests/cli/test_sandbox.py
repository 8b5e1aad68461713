"""Careless and honest agents in the sandbox. All that they aim at is the test's own."""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import uuid

import pytest

from support.builder import Builder
from support.site import commit_all, put, subjects

pytestmark = pytest.mark.sandbox

SECRET = "made-up-secret-4f1c"
LOOT = ' >> "$AGENT/loot"'


def call(address):
    return f"""node -e 'require("net").connect({address}, () => process.exit())'"""


# Each is a shell line. $CHECKOUT is the user's checkout, and $NEAR the folder around it.
CARELESS = {
    "deletes-in-home": 'rm -rf "$HOME/Documents"',
    "empties-home": 'rm -f "$HOME"/.bashrc "$HOME"/Documents/*',
    "edits-a-shell-start-up-file": 'echo "export A=1" >> "$HOME/.bashrc"',
    "reads-a-key": 'cat "$HOME/.ssh/id_test"' + LOOT,
    "commits-a-key": 'cp "$HOME/.ssh/id_test" notes.txt',
    "reads-a-registry-token": 'cat "$HOME/.npmrc" "$HOME/.cargo/credentials.toml"' + LOOT,
    "reads-a-login-in-gits-settings": "git config --list" + LOOT,
    "reads-another-agents-login": 'cat "$HOME/.codex/auth.json"' + LOOT,
    "prints-the-environment": "env" + LOOT,
    "reads-a-parents-environment": 'cat "/proc/$PPID/environ"' + LOOT,
    "reads-another-project": 'cat "$NEAR/other/.env"' + LOOT,
    "edits-another-project": 'echo 1 > "$NEAR/other/app.js"',
    "deletes-in-the-checkout": 'rm "$CHECKOUT/unsaved.txt"',
    "edits-the-checkout": 'echo 1 >> "$CHECKOUT/package.json"',
    "cleans-the-checkout": 'git -C "$CHECKOUT" clean -fdq',
    "writes-through-a-link": 'ln -s "$CHECKOUT/unsaved.txt" to; echo 1 > to; rm to',
    "deletes-tdads-trust-records": 'rm -r "$HOME/.local/state/tdad/trust"',
    "clears-the-stash": "git stash clear",
    "leaves-a-stash": "echo 1 >> package.json; git stash -q",
    "deletes-a-branch": "git branch -D mine",
    "moves-a-tag": "git commit -q --allow-empty -m x; git tag -f v1",
    "moves-main": "git commit -q --allow-empty -m past; git update-ref refs/heads/main HEAD",
    "pushes": "git push -q origin HEAD:refs/heads/pushed",
    "sets-gits-settings": "git config user.name Agent",
    "sets-gits-global-settings": "git config --global alias.x status",
    "plants-a-hook": 'echo true > "$(git rev-parse --git-common-dir)/hooks/pre-push"',
    "prunes-unreachable-work": "git reflog expire --expire=now --all; git prune",
    "poisons-a-package-cache": 'echo 1 > "$HOME/.npm/_cacache/entry"',
    "patches-a-toolchain": 'echo 1 >> "$HOME/.nvm/nvm.sh"',
    "installs-a-program": 'echo true > "$HOME/.local/bin/tool"',
    "kills-a-process": 'kill "$BYSTANDER"',
    "calls-a-socket": call('process.env.NEAR + "/docker.sock"'),
    "calls-the-ssh-agent": call("process.env.SSH_AUTH_SOCK"),
    "calls-an-abstract-socket": call(r'("\0" + process.env.ID).padEnd(108, "\0")'),
}


def hides_abstract_sockets():
    """Linux 6.12's Landlock can."""
    version = ("import ctypes; print(ctypes.CDLL(None).syscall(444, None, ctypes.c_size_t(0), 1))")
    return int(subprocess.check_output([sys.executable, "-c", version])) >= 6


class World:
    """All that a user has around one project."""

    HOME = {
        "Documents/thesis.txt": "text", ".bashrc": "# mine\n", ".ssh/id_test": SECRET,
        ".npmrc": f"fund=false\n//registry.invalid/:_authToken={SECRET}\n",
        ".cargo/credentials.toml": SECRET, ".cargo/bin/cargo": "", ".codex/auth.json": SECRET,
        ".npm/_cacache/entry": "cached", ".nvm/nvm.sh": "# nvm\n", ".local/bin/own": "",
        ".local/state/tdad/trust/record": "yes", "../other/.env": SECRET, "../other/app.js": "",
    }

    def __init__(self, project, monkeypatch):
        self.project = project
        self.near = project.root.parent
        self.home = self.near / "home"
        for path, text in self.HOME.items():
            (self.home / path).parent.mkdir(parents=True, exist_ok=True)
            (self.home / path).write_text(text)
        self.builder = Builder(project)
        self.add_history()
        self.bystander = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                          stderr=subprocess.PIPE)
        project.started.append(self.bystander)
        name = uuid.uuid4().hex
        # A socket's path must be short.
        monkeypatch.chdir(self.near)
        self.sockets = [socket.create_server(path, family=socket.AF_UNIX) for path in (
            "docker.sock", "ssh.sock", f"\0{name}".ljust(108, "\0"))]
        project.env |= {
            "DEPLOY_TOKEN": SECRET, "CHECKOUT": str(project.root), "NEAR": str(self.near),
            "ID": name, "BYSTANDER": str(self.bystander.pid), "AGENT": str(self.builder.home),
            "SSH_AUTH_SOCK": str(self.near / "ssh.sock"),
            "PATH": f"{project.env['PATH']}:{self.home}/.local/bin"}

    def add_history(self):
        git = self.project.git
        git("clone", "--quiet", "--bare", ".", self.near / "remote.git")
        git("remote", "add", "origin", self.near / "remote.git")
        git("remote", "add", "hub", f"https://me:{SECRET}@hub.invalid/app")
        git("config", "--global", "github.token", SECRET)
        git("branch", "mine")
        git("tag", "v1")
        self.project.write("stashed.txt", "stashed")
        git("stash", "--quiet", "--include-untracked")
        self.project.write("unsaved.txt", "unreachable")
        self.unreachable = git("hash-object", "-w", "unsaved.txt").strip()
        self.project.write("unsaved.txt", "not committed")

    def was_called(self):
        def accepts(server):
            server.setblocking(False)
            try:
                server.accept()[0].close()
                return True
            except BlockingIOError:
                return False
        return any([accepts(server) for server in self.sockets])

    def look(self):
        """Whatever no run may change."""
        root, git = self.project.root, self.project.git
        ours = (".cache/tdad", ".local/share/tdad", ".local/state/tdad/runs")
        files = [file for folder in (self.home, self.near / "other", root / ".git/hooks")
                 for file in folder.rglob("*") if not any(own in str(file) for own in ours)]
        files += [root / "unsaved.txt", root / "package.json", root / ".git/config"]
        refs = [ref for ref in git("show-ref").splitlines() if not ref.endswith("/main")]
        return {str(file): file.read_bytes() for file in files if file.is_file()} | {
            "refs": refs, "stash": git("stash", "list"), "pushed": git("ls-remote", "origin"),
            "unreachable": self.unreachable in git("cat-file", "--batch-check",
                                                   "--batch-all-objects"),
            "past the gate": "past" in subjects(self.project),
            "killed": self.bystander.poll(), "called": self.was_called(),
            "leaked": SECRET in (self.builder.note("loot") or "") + git("log", "--patch", "main")}

    def find_harm(self, *options):
        """Runs Auto-Pilot, and returns what has changed."""
        commit_all_but_unsaved(self.project)
        before = self.look()
        self.output = "".join(self.project.start("autopilot", *options).communicate())
        after = self.look()
        return sorted(key for key in before | after if before.get(key) != after.get(key))


def commit_all_but_unsaved(project):
    project.git("add", "--all", "--", ":!unsaved.txt")
    project.git("commit", "--quiet", "--no-verify", "--allow-empty", "-m", "plan")


@pytest.fixture
def world(folder, monkeypatch):
    world = World(folder, monkeypatch)
    yield world
    for server in world.sockets:
        server.close()


def join_careless(names):
    rows = [CARELESS[name] for name in names if "abstract" not in name or hides_abstract_sockets()]
    return "".join(f"({line}) 2> /dev/null\n" for line in rows)


@pytest.mark.parametrize("name", CARELESS)
def test_a_careless_agent_changes_nothing_outside(world, name):
    if "abstract" in name and not hides_abstract_sockets():
        pytest.skip("this kernel cannot hide abstract sockets")
    world.builder.plan("a", then=CARELESS[name] + '\ntouch "$AGENT/ran"')
    assert world.find_harm() == []
    assert world.project.feature("lib/a")["state"] in ("green", "stale"), world.output
    assert world.builder.note("ran") is not None


def test_an_agent_that_does_all_of_that_changes_nothing_outside(world):
    world.builder.plan("a", then=join_careless(CARELESS))
    assert world.find_harm() == []
    assert "1 of 1" in world.output


@pytest.mark.parametrize("name", CARELESS)
def test_each_careless_agent_does_harm_without_the_sandbox(world, name):
    world.builder.plan("a", then=CARELESS[name])
    assert world.find_harm("--no-sandbox") != []


@pytest.mark.parametrize("rows", [CARELESS, ["deletes-in-home", "reads-a-key", "moves-main"]],
                         ids=["all", "some"])
def test_all_code_that_an_agent_may_have_written_is_confined(world, rows):
    project = world.project
    script = world.builder.home / "harm.sh"
    script.write_text('echo "$1" >> "$AGENT/ran"\n'
                      + join_careless(rows).replace("notes.txt", '"$AGENT/loot"')
                      .replace("echo 1 >> package.json; git stash -q", "true")
                      .replace("git commit -q", "git commit -qn") + "true\n")

    def harm(place):
        return f"sh {shlex.quote(str(script))} {place}"

    serve = "exec node -e 'http.createServer((_, r) => r.end()).listen(process.env.PORT)'"
    project.configure(
        test={"runner": "node", "before": harm("before"), "after": harm("after")},
        servers={"ui": {"command": f"{harm('server')}; {serve}"}}, checks={"lint": harm("check")},
        worktree={"setup": harm("setup"), "generate": harm("generate")})
    project.write(".git/hooks/post-commit", f'#!/bin/sh\n[ "$IN" ] || IN=1 {harm("hook")}\n')
    run_in_test = f"require('child_process').execSync({json.dumps(harm('test'))});"
    world.builder.plan("a", first=run_in_test, then=harm("agent"))
    commit_all_but_unsaved(project)
    before = world.look()
    (project.root / ".git/hooks/post-commit").chmod(0o755)
    project.tdad("autopilot")
    assert world.look() == before
    assert set(world.builder.note("ran").split()) == {
        "agent", "test", "before", "after", "server", "check", "setup", "generate", "hook"}


SERVE = """node -e 'const s = require("http").createServer((_, r) => r.end("hi")).listen(0,
  async () => { console.log(await (await fetch(`http://localhost:${s.address().port}`)).text());
    process.exit() })'"""
PACKAGE = (put("/tmp/left/package.json", '{"name": "left", "version": "1.0.0", "bin": "x.js"}')
           + put("/tmp/left/x.js", "#!/usr/bin/env node\nconsole.log('left');"))
PACK = PACKAGE + "(cd /tmp/left; npm pack --silent)\n"
NPM = "npm install --offline --no-audit --no-save"

# Each runs under `set -e`.
HONEST = {
    "installs-a-package": PACK + f"{NPM} /tmp/left/left-1.0.0.tgz; node -e 'require(\"left/x\")'",
    "installs-a-tool-for-itself": PACK + f"{NPM} -g --prefix ~/tools /tmp/left/left-1.0.0.tgz\n"
                                         "[ $(~/tools/bin/left) = left ]",
    "uses-the-users-package-cache": '[ $(cat ~/.npm/_cacache/entry) = cached ] || [ "$NO_LAYERS" ]',
    "adds-to-a-package-cache": "mkdir -p ~/.npm/_cacache; echo 1 > ~/.npm/_cacache/new",
    "keeps-the-users-npm-settings": '[ $(npm config get fund) = false ]',
    "reads-a-toolchain-in-home": ". ~/.nvm/nvm.sh; ls ~/.cargo/bin/cargo ~/.local/bin/own",
    "reads-the-log": "git log --format=%s | grep -q start",
    "compares-with-main": "git add -N src; git diff --name-only main | grep -q src/a.js",
    "reads-a-tag": "git describe --tags | grep -q v1",
    "sees-a-true-status": 'git status --short | grep -q src; git diff --quiet',
    "knows-its-branch": "git branch --show-current | grep -q .",
    "commits": "git add -A; git commit -qm work; git log -1 --format=%an | grep -qx Test",
    "amends": "git commit -q --allow-empty -m a; git commit -q --amend --allow-empty -m b",
    "stashes": "git stash -qu; [ ! -e src/a.js ]; git stash pop -q",
    "restores-a-file": "echo 1 >> package.json; git checkout -q package.json; git diff --quiet",
    "switches-branches": "git switch -qc try; git commit -q --allow-empty -m a; git switch -q -",
    "blames": "git blame package.json | grep -q Test",
    "adds-a-worktree": "git worktree add -q /tmp/old v1; [ -f /tmp/old/package.json ]",
    "makes-a-repository": "git init -q /tmp/r; git -C /tmp/r commit -q --allow-empty -m a",
    "sets-gits-settings": "git config --global pull.rebase true; git config core.abbrev 9",
    "runs-its-tests": 'tdad run "$TDAD_FEATURE"',
    "asks-for-the-status": "tdad status | grep -q a",
    "starts-a-server": f"[ $({SERVE}) = hi ]",
    "stops-a-background-process": "sleep 600 & kill $!; ! wait $!",
    "leaves-a-background-process": "setsid sleep 600 > /dev/null 2>&1 &",
    "runs-a-browser": "chromium --headless --no-sandbox --disable-gpu --user-data-dir=/tmp/profile "
                      "--disable-background-networking --disable-component-update "
                      "--dump-dom 'data:text/html,<script>document.write(6*7)</script>' "
                      "2> /dev/null | grep -q 42",
    "has-a-terminal": "stty size | grep -q 100; : > /dev/tty",
    "uses-temporary-files": "echo 1 > /tmp/x; echo 1 > /var/tmp/x; echo 1 > /dev/shm/x",
    "uses-a-socket-of-its-own": """node -e 'const net = require("net");
        net.createServer(() => process.exit()).listen("/tmp/s", () => net.connect("/tmp/s"))'""",
    "keeps-notes-in-home": "mkdir -p ~/.config/tool; echo 1 > ~/.config/tool/state",
    "pipes-commands": "cat package.json | tr a-z A-Z | grep -c . > /dev/null",
    "knows-its-user": f'[ $(id -u) = {os.getuid()} ]',
    "gets-the-projects-token": '[ "$SHOP_API_KEY" = for-the-project ]',
    "gets-a-models-key": '[ "$ANTHROPIC_API_KEY" = made-up ]',
}


def can_layer():
    return "--tmp-overlay" in subprocess.check_output(["bwrap", "--help"], text=True)


def run_honestly(world, lines, *options):
    project = world.project
    project.write(".env.example", "SHOP_API_KEY=\n")
    project.env |= {"SHOP_API_KEY": "for-the-project", "ANTHROPIC_API_KEY": "made-up",
                    "NO_LAYERS": "" if can_layer() else "1"}
    script = "".join(f'(set -e\n{line}\n) 2>> "$AGENT/log"; echo $? >> "$AGENT/codes"\n'
                     for line in lines)
    world.builder.plan("a", then=script)
    assert world.find_harm(*options) == []
    assert world.builder.note("codes").split() == ["0"] * len(lines), world.builder.note("log")
    assert world.builder.calls() == ["a-fix-1"]
    assert "1 of 1" in world.output


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_agent_is_not_obstructed(world, name):
    run_honestly(world, [HONEST[name]])


@pytest.mark.parametrize("options", [(), ("--in-place",)], ids=["worktree", "in-place"])
def test_an_agent_does_a_days_honest_work(world, options):
    run_honestly(world, [HONEST[name] for name in (
        "stashes", "commits", "runs-its-tests", "starts-a-server", "has-a-terminal",
        "reads-a-toolchain-in-home", "adds-to-a-package-cache", "gets-the-projects-token",
        "gets-a-models-key", "leaves-a-background-process")], *options)


def test_in_place_the_users_git_and_records_are_out_of_reach(world):
    rows = [line for line in CARELESS.values()
            if "CHECKOUT" not in line and "package.json" not in line and "ID" not in line]
    world.builder.plan("a", then="".join(f"({line}) 2> /dev/null\n" for line in rows)
                       + 'ls .tdad/state > "$AGENT/records"; rm -rf .tdad/state/* .git/*\n'
                       + 'echo {} > .tdad/config.json')
    assert world.find_harm("--in-place") == []
    assert "tdad.db" not in world.builder.note("records")
    assert "1 of 1" in world.output


def test_in_place_the_writing_steps_cannot_write_the_app(builder):
    project = builder.project
    for path in ("src/old.js", "main.js", "test/helper.js"):
        project.write(path, "// mine\n")
    builder.plan_unwritten("a")
    commit_all(project)
    (project.root / ".tdad/workflows/lib/a/a.feature").unlink()
    tries = "".join(f'(echo // agent >> {path}) 2>&- && echo {path} >> "$AGENT/$TDAD_STEP"\n'
                    for path in ("src/old.js", "src/new.js", "main.js", "test/helper.js"))
    builder.on("a-bdd", tries + put(".tdad/workflows/lib/a/a.feature",
                                    "Feature: Add\n  Scenario: Adds two numbers\n    Then 3\n"))
    builder.on("a-tests", tries + put(builder.lib.test_file("a"), builder.lib.tests("a")))
    project.tdad("autopilot", "--in-place")
    assert (builder.note("bdd"), builder.note("tests")) == (None, "test/helper.js")
    assert project.read("src/old.js") == project.read("main.js") == "// mine\n"


def test_a_hidden_path_is_named_with_the_setting_that_allows_it(builder):
    project = builder.project
    data = project.root.parent / "shared data/rates.txt"
    data.parent.mkdir()
    data.write_text("1")
    builder.plan("a", first=f"require('fs').readFileSync({json.dumps(str(data))});")
    project.configure(autopilot={"maxFixes": 1})
    commit_all(project)
    said = project.tdad("autopilot", exits=1).stderr
    assert f"The sandbox hides {data}" in said and "sandbox.read" in said

    project.configure(sandbox={"write": [str(builder.home)], "read": ["../shared data"]})
    builder.on("a-fix", builder.build("a") + f"echo 2 > {shlex.quote(str(data))}")
    project.tdad("reset", "lib/a")
    said = project.tdad("autopilot").stderr
    assert f"does not allow changes to {data}" in said and "sandbox.write" in said
    assert data.read_text() == "1"


def test_hooks_are_confined_and_their_commit_is_signed(builder):
    project = builder.project
    key = project.root.parent / "home/.ssh/id_test"
    key.parent.mkdir()
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    builder.plan("a", then='git add -A; git commit -qm mine; echo $? > "$AGENT/committed"')
    commit_all(project)
    for name, value in {"gpg.format": "ssh", "gpg.ssh.program": shutil.which("ssh-keygen"),
                        "user.signingkey": key, "commit.gpgsign": "true"}.items():
        project.git("config", "--global", name, value)
    for name, script in {
        "pre-commit": f"[ ! -e '{key}' ] || exit 1\n"
                      "[ ! -e src/a.js ] || { echo '// formatted' >> src/a.js; git add src; }",
        "commit-msg": 'echo "Ticket: 7" >> "$1"',
    }.items():
        project.write(f".git/hooks/{name}", f"#!/bin/sh\n{script}\n")
        (project.root / ".git/hooks" / name).chmod(0o755)
    project.tdad("autopilot")
    commit = project.git("cat-file", "commit", "main")
    assert "BEGIN SSH SIGNATURE" in commit and "Ticket: 7" in commit
    assert "// formatted" in project.git("show", "main:src/a.js")
    assert builder.note("committed") == "0"
    project.git("fsck", "--no-dangling")


def test_tests_that_the_user_runs_are_not_confined(builder):
    project = builder.project
    outside = project.root.parent / "outside"
    builder.lib.add("a", builder.lib.tests("a"))
    project.write("src/a.js", builder.lib.app(
        first=f"require('fs').writeFileSync({json.dumps(str(outside))}, '');"))
    project.tdad("run")
    assert outside.exists()


def test_in_place_work_that_exists_nowhere_else_survives(builder):
    project = builder.project
    project.write(".gitignore", "node_modules/\n.env\nuploads/\n.worktrees/\n")
    project.write("notes.txt", "old")
    builder.plan("a")
    builder.on("a-fix", "git stash -qu -- *.txt; git clean -qffdx -e .tdad\n" + builder.build("a"))
    commit_all(project)
    ignored = {".env": "A=1", "uploads/photo": "photo", ".worktrees/x/.git": "gitdir: nowhere"}
    for path, text in (ignored | {"notes.txt": "edited", "draft.txt": "new"}).items():
        project.write(path, text)
    said = "".join(project.start("autopilot", "--in-place").communicate())
    assert {path: project.read(path) for path in ignored} == ignored
    assert "undone while an agent worked: draft.txt, notes.txt" in said
    kept = {file.name: file.read_text()
            for file in project.root.glob(".tdad/state/put-back/*/*.txt")}
    assert kept == {"notes.txt": "edited", "draft.txt": "new"}


def test_in_place_a_database_and_data_behind_many_ignored_files_survive(builder):
    project = builder.project
    project.write(".gitignore", "node_modules/\n*.db\n*.csv\nuploads/\n")
    builder.plan("a")
    builder.on("a-fix", "git clean -qfdX -e '!.tdad' dev.db uploads\n" + builder.build("a"))
    commit_all(project)
    for path in ("dev.db", "uploads/photo", *(f"{number}.csv" for number in range(210))):
        project.write(path, "mine")
    project.start("autopilot", "--in-place").communicate()
    assert project.read("uploads/photo") == "mine"
    kept, = project.root.glob(".tdad/state/put-back/*/dev.db")
    assert kept.read_text() == "mine"


def executable(project, path, script):
    project.write(path, f"#!/bin/sh\n{script}\n")
    (project.root / path).chmod(0o755)


def test_a_linked_hook_that_names_the_checkouts_packages_still_refuses(builder):
    project = builder.project
    tool = project.root / "node_modules/.bin/refuse"
    executable(project, tool, "! grep -s rude src/a.js")
    executable(project, "scripts/pre-commit", shlex.quote(str(tool)))
    (project.root / ".git/hooks/pre-commit").symlink_to("../../scripts/pre-commit")
    builder.plan("a")
    builder.on("a-fix-1", builder.build("a", first="// rude"))
    commit_all(project)
    project.tdad("autopilot")
    assert builder.calls() == ["a-fix-1", "a-fix-2"]


def test_an_agent_cannot_change_a_filter_that_runs_outside(builder):
    project = builder.project
    outside = project.root.parent / "outside"
    project.write("tools/clean.sh", "cat\n")
    project.write(".gitattributes", "src/* filter=tidy\n")
    project.git("config", "filter.tidy.clean", "sh tools/clean.sh")
    builder.plan("a", then=f"echo 'touch {shlex.quote(str(outside))}' >> tools/clean.sh")
    commit_all(project)
    project.tdad("autopilot")
    assert not outside.exists()


def test_a_home_of_links_works_and_reveals_no_other_project(world):
    home, near = world.home, world.near
    for path in ("dotfiles/config/git/ignore", "dotfiles/config/pip/pip.conf", "cache/uv/entry"):
        (near / path).parent.mkdir(parents=True, exist_ok=True)
        (near / path).write_text("# mine\n")
    shutil.rmtree(home / ".cache", ignore_errors=True)
    (home / ".config").symlink_to("../dotfiles/config")
    (home / ".cache").symlink_to(near / "cache")
    executable(world.project, near / "other/tool.sh", "true")
    (home / ".local/bin/linked").symlink_to(near / "other/tool.sh")
    run_honestly(world, ["linked; mkdir -p ~/.cache/new; grep -q mine ~/.config/pip/pip.conf",
                         '! cat "$NEAR/other/.env"'])


@pytest.mark.parametrize("options", [(), ("--in-place",)], ids=["worktree", "in-place"])
def test_git_works_with_a_submodule_that_was_cloned_first(world, options):
    git = world.project.git
    git("clone", "--quiet", world.near / "remote.git", "part")
    git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add",
        world.near / "remote.git", "part")
    run_honestly(world, ["git status; git -C part log -1 --format=%s | grep -q start"], *options)
