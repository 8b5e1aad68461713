"""Which tests run Auto-Pilot in its sandbox."""

import functools
import os
import shutil
import subprocess

import pytest

CONFINED = ()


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
