"""What lands is only the job's own change, and the user's checkout is never left half updated."""

import shutil
import signal
import subprocess

import pytest

from support.project import TDAD
from support.site import commit_all, files_of, put, subjects
from support.waiting import wait_for

PLAN = "chore(tdad): update the plan"


def add_program(file, script):
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"#!/bin/sh\n{script}\n")
    file.chmod(0o755)


def tracked(project):
    return project.git("ls-tree", "-r", "--name-only", "main").splitlines()


def commit_by_mistake(folder):
    folder.write("src/oops.js", "// a mistake")
    folder.write("src/wanted.js", "// fine")
    commit_all(folder, "mine")


def amend(folder):
    folder.git("rm", "--quiet", "src/oops.js")
    folder.git("commit", "--quiet", "--amend", "--no-edit")


def reset(folder):
    folder.git("reset", "--quiet", "--hard", "HEAD~")


@pytest.mark.parametrize("take_out", [amend, reset])
def test_what_leaves_the_branch_during_a_job_stays_out(folder, builder, take_out):
    builder.plan("a")
    commit_all(folder, "plan")
    commit_by_mistake(folder)
    builder.hold("a-fix", builder.build("a"))
    run = folder.start("autopilot")
    builder.wait_until_held("a-fix")
    take_out(folder)
    builder.release("a-fix")
    assert run.communicate() and run.returncode == 0
    assert "src/a.js" in tracked(folder) and "src/oops.js" not in tracked(folder)


@pytest.mark.parametrize("merged_by_user", [False, True])
def test_a_job_that_catches_up_loses_what_left_the_branch(folder, builder, merged_by_user):
    builder.plan_unwritten("a")
    builder.on("a-fix", 'ls src > "$AGENT/seen"\n' + builder.build("a"))
    commit_all(folder, "plan")
    if not merged_by_user:
        commit_by_mistake(folder)
    folder.tdad("autopilot", "--steps", "bdd,tests", exits=1)
    if merged_by_user:
        commit_by_mistake(folder)
        branch = folder.git("branch", "--list", "tdad/*", "--format=%(refname:short)").strip()
        folder.git("checkout", "--quiet", branch)
        folder.git("merge", "--quiet", "--no-edit", "main")
        folder.git("checkout", "--quiet", "main")
    amend(folder)
    folder.tdad("autopilot")
    assert "wanted.js" in builder.note("seen") and "oops.js" not in builder.note("seen")
    assert "src/a.js" in tracked(folder) and "src/oops.js" not in tracked(folder)


def run_until(folder, tmp_path, command):
    """Kills Auto-Pilot as it starts that git command in the checkout, for the first time."""
    add_program(tmp_path / "killer/git", f"""\
case "$PWD $GIT_INDEX_FILE $*" in "$CHECKOUT  "*"{command}"*)
  read -r engine < "$HOME/engine"; kill -9 "$engine"; exit 1;; esac
exec {shutil.which("git")} "$@\"""")
    run = subprocess.run(
        ["sh", "-c", 'echo $$ > "$HOME/engine"; exec "$0" autopilot', TDAD], cwd=folder.root,
        env=folder.env | {"PATH": f"{tmp_path}/killer:{folder.env['PATH']}",
                          "CHECKOUT": str(folder.root)},
        stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    assert run.returncode == -signal.SIGKILL
    assert not (folder.root / ".git/index.lock").exists()


def plan_a_wide_change(folder, builder):
    builder.plan("a", then=put("src/old.js", "// new") + "rm src/gone.js")
    folder.write("src/old.js", "// old")
    folder.write("src/gone.js", "// old")
    commit_all(folder, "plan")


@pytest.mark.parametrize("command", ["--index-info", "tdad: land", "--refresh"])
def test_a_killed_landing_is_made_by_the_next_run(folder, builder, tmp_path, command):
    plan_a_wide_change(folder, builder)
    folder.tdad("autopilot", "--steps", "bdd", exits=1)
    run_until(folder, tmp_path, command)
    folder.tdad("autopilot")
    assert [each for each in subjects(folder)[3:] if each != PLAN] == ["feat(lib): a"]
    proof = ".tdad/workflows/lib/a/a.proof.json"
    assert {"src/a.js", "src/gone.js", proof} <= set(files_of(folder))
    assert folder.git("status", "--short") == "" and not list(folder.root.glob(".git/tdad-*"))


def test_an_edit_after_a_killed_landing_stays(folder, builder, tmp_path):
    plan_a_wide_change(folder, builder)
    run_until(folder, tmp_path, "tdad: land")
    folder.write("src/old.js", "// mine")
    assert "uncommitted work in src/old.js" in folder.tdad("autopilot", exits=1).stdout
    assert folder.git("status", "--short") == " M src/old.js\n"
    assert folder.read("src/old.js") == "// mine"


def test_a_plan_commit_that_is_killed_once_made_is_finished(folder, builder, tmp_path):
    builder.plan("a")
    builder.plan("b")
    run_until(folder, tmp_path, "--index-info")
    assert subjects(folder)[-1] == PLAN
    folder.tdad("autopilot", "a")
    assert subjects(folder)[2:] == [PLAN, "feat(lib): a"] and folder.git("status", "--short") == ""


def test_a_kill_during_hooks_leaves_the_index_as_it_was(folder, builder):
    builder.plan("a")
    before = folder.git("status", "--short")
    hook = folder.root / ".git/hooks/pre-commit"
    add_program(hook, f"touch '{builder.home}/in-hook'; sleep 600")
    run = folder.start("autopilot")
    wait_for((builder.home / "in-hook").exists, "the hook")
    run.kill()
    run.communicate()
    assert folder.git("status", "--short") == before
    hook.unlink()
    folder.tdad("autopilot")
    assert folder.git("status", "--short") == ""


def test_a_brief_lock_is_waited_out(folder, builder, tmp_path):
    builder.plan("a", then='touch "$LOCK"')
    # The lock goes once a git command has run into it.
    add_program(tmp_path / "bin/git", f"""{shutil.which("git")} "$@" && exit
code=$?; case "$*" in *--index-info*) mv "$LOCK" "$HOME/met";; esac; exit $code""")
    folder.env |= {"PATH": f"{tmp_path}/bin:{folder.env['PATH']}",
                   "LOCK": f"{folder.root}/.git/index.lock"}
    folder.tdad("autopilot")
    assert (tmp_path / "home/met").exists() and folder.git("status", "--short") == ""


# The filter fills the disk just as the landing writes the file. It takes a mount namespace.
FULL_DISK = """\
mount -t tmpfs -o size=16m tmpfs "$DISK" && cp -a . "$DISK/project" && cd "$DISK/project" || exit
echo 'big.js filter=fill' > .git/info/attributes
git config filter.fill.smudge '[ "$PWD" != "$DISK/project" ] || cat /dev/zero > "$DISK/filler"; cat'
"$0" autopilot 2>&1; rm "$DISK/filler" .git/info/attributes
echo "between: $(stat -c %s src/big.js) $(git status --short)."
"$0" autopilot 2>&1; echo "after: $(stat -c %s src/big.js) $(git status --short)."
"""


def test_a_full_disk_cuts_no_file(folder, builder, tmp_path):
    folder.write("src/big.js", "//\n" * 50_000)
    builder.plan("a", then="head -c 90000 src/big.js > more; cat more >> src/big.js; rm more")
    commit_all(folder, "plan")
    (tmp_path / "disk").mkdir()
    out = subprocess.run(
        [shutil.which("unshare"), "--map-root-user", "--mount", "sh", "-c", FULL_DISK, TDAD],
        cwd=folder.root, env=folder.env | {"DISK": f"{tmp_path}/disk"}, stdout=subprocess.PIPE,
        text=True, check=True).stdout
    assert "between: 150000 ." in out and "after: 240000 ." in out, out
    assert "Free some space" in out


@pytest.mark.parametrize("staged_by_hook", [False, True])
@pytest.mark.parametrize("commit", ["plan", "in-place"])
def test_an_edit_saved_while_hooks_run_stays(folder, builder, commit, staged_by_hook):
    test = builder.lib.test_file("a")
    (builder.plan if commit == "plan" else builder.plan_unwritten)("a")
    add_program(folder.root / ".git/hooks/pre-commit", f"""\
git diff --cached | grep -q 'add(1, 2)' && mkdir '{builder.home}/once' || exit 0
echo '// mine' >> {test}; {f"git add {test}" if staged_by_hook else ""}""")
    if commit == "plan":
        folder.tdad("autopilot", "--steps", "bdd", exits=1)
    else:
        folder.tdad("autopilot", "--in-place")
    assert folder.read(test).endswith("// mine\n")
    first = folder.git("log", "--reverse", "--format=%H", "-Sadd(1, 2)", "--", test).split()[0]
    assert "// mine" not in folder.git("show", f"{first}:{test}")
