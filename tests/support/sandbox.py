"""Which tests run Auto-Pilot in its sandbox."""

import functools
import os
import shutil
import subprocess

import pytest

# Those that depend most on where files, packages and git directories are.
CONFINED = ("test_git_setups", "test_users_git", "test_worktrees")


@functools.cache
def has_sandbox():
    return bool(shutil.which("bwrap")) and subprocess.run(
        ["bwrap", "--unshare-user", "--unshare-pid", "--unshare-net", "--ro-bind", "/", "/",
         "--proc", "/proc", "true"], capture_output=True).returncode == 0


def choose_sandbox(test):
    """The variables for a test."""
    if test.get_closest_marker("sandbox"):
        if not has_sandbox():
            pytest.skip("bubblewrap cannot start here")
        return {}
    wanted = os.environ.get("TDAD_TEST_SANDBOX") or test.path.stem in CONFINED
    confined = wanted and has_sandbox() and not test.get_closest_marker("unconfined")
    return {} if confined else {"TDAD_NO_SANDBOX": "1"}


def break_bubblewrap(project, how):
    """Puts a PATH in place that lacks it, or has one that fails as it does in a container."""
    tools, own = project.env["PATH"], project.root.parent / "tools"
    own.mkdir()
    for name in set(os.listdir(tools)) - {"bwrap"}:
        (own / name).symlink_to(f"{tools}/{name}")
    if how == "refused":
        (own / "bwrap").write_text(
            "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1\n")
        (own / "bwrap").chmod(0o755)
    project.env["PATH"] = str(own)
    project.env.pop("TDAD_NO_SANDBOX", None)
