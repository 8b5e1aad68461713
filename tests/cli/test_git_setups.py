"""Auto-Pilot with submodules, filters, signing, sparse checkouts and git's own variables."""

import shutil

import pytest

from support.project import Project
from support.site import commit_all, files_of, put, subjects


def add_submodule(parent, path, origin):
    parent.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", origin.root, path)
    commit_all(parent, "submodule")


@pytest.fixture
def vendored(folder, builder, tmp_path):
    """The submodule vendor/lib, which has the submodule deep. Their origins are gone."""
    origins = [Project(tmp_path / "origins" / name, folder.env) for name in ("deep", "lib")]
    for origin, code in zip(origins, ("(a, b) => a + b", "require('./deep')")):
        origin.git("init", "--quiet")
        origin.write("index.js", f"module.exports = {code};")
        commit_all(origin)
    add_submodule(origins[1], "deep", origins[0])
    add_submodule(folder, "vendor/lib", origins[1])
    folder.git("-c", "protocol.file.allow=always", "submodule", "-q", "update", "--init",
               "--recursive")
    folder.git("config", "submodule.recurse", "true")
    shutil.rmtree(tmp_path / "origins")
    builder.plan("a")
    return put("src/a.js", "module.exports = { add: require('../vendor/lib') };")


def contents_of(folder):
    return {file: file.read_bytes() for file in folder.rglob("*")
            if file.is_file() and file.name != "index"}


def test_submodules_are_filled_from_the_checkout(folder, builder, vendored):
    builder.on("a-fix", vendored)
    folder.write("vendor/lib/mine.md", "unsaved")
    before = contents_of(folder.root / ".git/modules")
    assert "Working in your checkout" not in folder.tdad("autopilot").stderr
    assert subjects(folder)[-1] == "feat(lib): a"
    assert contents_of(folder.root / ".git/modules") == before
    assert folder.read("vendor/lib/mine.md") == "unsaved"


@pytest.mark.parametrize("then", ["", "git -C vendor/lib commit -qam agent"],
                         ids=["edit", "commit"])
def test_an_agents_change_in_a_submodule_is_named_and_kept(folder, builder, vendored, then):
    builder.on("a-fix-1", vendored + "echo '// agent' >> vendor/lib/index.js\n" + then)
    pinned = folder.git("rev-parse", "HEAD:vendor/lib")
    out = folder.tdad("autopilot", exits=1).stdout
    assert "inside a submodule" in out and "vendor/lib/index.js" in out
    [kept] = folder.root.glob(".tdad/state/put-back/*/vendor/lib/index.js.txt")
    assert "// agent" in kept.read_text() and "// agent" not in folder.read("vendor/lib/index.js")

    folder.tdad("retry", "a")
    folder.tdad("autopilot")
    assert folder.git("rev-parse", "HEAD:vendor/lib") == pinned


def test_a_submodule_that_is_behind_is_named_before_an_agent_starts(folder, builder, vendored):
    folder.git("update-index", "--cacheinfo", f"160000,{'1' * 40},vendor/lib")
    folder.git("commit", "--quiet", "-m", "pulled")
    assert "git submodule update" in folder.tdad("autopilot", exits=3).stderr
    assert builder.calls() == []


@pytest.mark.unconfined
def test_the_variables_of_a_git_hook_reach_nothing(folder, builder):
    look = 'env | grep -E "^GIT_(DIR|WORK_TREE|AUTHOR_DATE)=" >> "$HOME/leaked"; true'
    builder.plan("a", "if (process.env.GIT_DIR) throw new Error();", look)
    plain = folder.env
    folder.env = plain | {
        "GIT_DIR": f"{folder.root}/.git", "GIT_WORK_TREE": str(folder.root),
        "GIT_INDEX_FILE": ".git/index", "GIT_AUTHOR_DATE": "@1000 +0000"}
    folder.tdad("autopilot")
    folder.env = plain
    assert folder.read("../home/leaked") == "" and "src/a.js" in files_of(folder)
    assert folder.git("status", "--short", "--branch") == "## main\n"
    assert folder.git("log", "-1", "--format=%at") != "1000\n"


def test_a_repository_of_another_user_is_not_taken_for_none(folder, builder):
    builder.plan("a")
    folder.env["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    assert "--add safe.directory" in folder.tdad("autopilot", exits=3).stderr
    assert "--add safe.directory" in folder.tdad("doctor", exits=3).stdout
    assert builder.calls() == []


def test_signing_is_tried_before_an_agent_starts(folder, builder, tmp_path):
    builder.plan("a")
    commit_all(folder, "plan")
    signer = tmp_path / "gpg"
    signer.write_text("""#!/bin/sh
cat > /dev/null; [ -f "$HOME/unlocked" ] || { echo 'No passphrase given' >&2; exit 2; }
printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo signature""")
    signer.chmod(0o755)
    folder.git("config", "gpg.program", signer)
    folder.git("config", "commit.gpgSign", "true")
    assert "Unlock your key first" in folder.tdad("autopilot", exits=3).stderr
    assert builder.calls() == []

    folder.write("../home/unlocked", "")
    folder.tdad("autopilot")
    assert "gpgsig signature" in folder.git("cat-file", "commit", "HEAD")


@pytest.mark.parametrize("key, required, in_place", [
    ("--git-dir", "true", True), ("--git-dir", "false", True), ("--git-common-dir", "true", False)])
def test_a_filter_that_fails_in_a_worktree(folder, builder, key, required, in_place):
    folder.write(".git/key", "")
    for direction in ("clean", "smudge"):
        folder.git("config", f"filter.crypt.{direction}",
                   f'test -e "$(git rev-parse {key})/key" && tr a-z n-za-m')
    folder.git("config", "filter.crypt.required", required)
    folder.write(".gitattributes", "vault/* filter=crypt\n")
    folder.write("vault/a.txt", "hello")
    builder.plan("a", then='cp vault/a.txt "$AGENT/seen"')
    commit_all(folder, "plan")
    told = folder.tdad("autopilot").stderr
    assert ("filter “crypt” does not work in a worktree" in told) == in_place
    assert builder.note("seen") == "hello" and len(folder.git("worktree", "list").splitlines()) == 1


def test_agents_see_all_of_a_sparse_checkout(folder, builder):
    folder.write("lib/old.js", "// old\n")
    builder.plan("a", then="echo '// more' >> lib/old.js\n" + put("lib/new.js", "// new"))
    commit_all(folder, "plan")
    folder.git("sparse-checkout", "set", "src", ".tdad")
    assert "lib/new.js" not in folder.tdad("autopilot").stdout
    assert folder.git("show", "main:lib/old.js") == "// old\n// more\n"
    assert "lib/new.js" in files_of(folder) and not (folder.root / "lib/old.js").exists()
    assert folder.git("status", "--short") == ""
