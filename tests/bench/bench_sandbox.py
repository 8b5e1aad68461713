"""The sandbox costs next to nothing: the whole example, with it and without."""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

from bench.measure import ENV, compare
from support.project import Project

ROUNDS = int(os.environ.get("TDAD_BENCH_ROUNDS", 3))


def build_example(scratch, *options):
    """Returns the seconds that Auto-Pilot takes."""
    home = scratch / "home"
    home.mkdir(parents=True)
    (home / ".gitconfig").write_text("[user]\nname = Bench\nemail = bench@example.invalid\n")
    # Else Playwright would find the tests that the round before has compiled.
    (scratch / "tmp").mkdir()
    project = Project(scratch / "shop", {"PATH": ENV["PATH"], "HOME": str(home),
                                         "TMPDIR": str(scratch / "tmp"), "TDAD_REPLAY_PACE": "0"})
    project.tdad("example", ".")
    project.install_playwright()
    project.configure(test={"browserPath": shutil.which("chromium-headless-shell")})
    project.git("commit", "--quiet", "--all", "-m", "Choose a browser")
    start = time.perf_counter()
    said = project.tdad("autopilot", *options).stderr
    seconds = time.perf_counter() - start
    assert ("without the sandbox" in said) == bool(options), said
    shutil.rmtree(scratch)
    return seconds


if __name__ == "__main__":
    confined, free = [], []
    with tempfile.TemporaryDirectory() as folder:
        for number in range(ROUNDS):
            # Each goes first in turn.
            for times, options in [(confined, ()), (free, ("--no-sandbox",))][::(-1) ** number]:
                times.append(build_example(Path(folder) / "run", *options))
    is_met = compare("the example, in the sandbox / without", confined, free, 1.05, "s")
    sys.exit(0 if is_met else 1)
