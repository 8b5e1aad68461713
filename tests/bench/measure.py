"""Times commands side by side. Targets are ratios, which hold on slow and fast machines alike."""

import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

ROUNDS = 11
# Such variables can slow Node's start several times over, which would flatter us.
ENV = {name: value for name, value in os.environ.items() if not name.startswith("NODE_")}


def time_once(argv):
    start = time.perf_counter()
    subprocess.run(argv, env=ENV, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


def time_interleaved(commands, count=ROUNDS):
    """Milliseconds by name, one for each round. Taking turns spreads any load over all of them."""
    for argv in commands.values():
        time_once(argv)
    rounds = [{name: time_once(argv) for name, argv in commands.items()} for _ in range(count)]
    return {name: [each[name] for each in rounds] for name in commands}


def compare(title, times, baseline, at_most, unit="ms"):
    """Prints the median of the rounds' ratios, and returns whether it meets the target."""
    ratio = statistics.median(ours / theirs for ours, theirs in zip(times, baseline))
    is_met = ratio <= at_most
    print(f"{title:<56}{statistics.median(times):7.1f} {unit} /"
          f"{statistics.median(baseline):6.1f} {unit}{ratio:7.2f}×  (at most {at_most:.3g}×)"
          f"{'' if is_met else '  MISSED'}", flush=True)
    return is_met


def read_all(pid, pattern):
    """The files of a process and its descendants. Those that end meanwhile are left out."""
    def read(pattern):
        for file in Path(f"/proc/{pid}").glob(pattern):
            try:
                yield file.read_text()
            except OSError:
                continue
    yield from read(pattern)
    for child in " ".join(read("task/*/children")).split():
        yield from read_all(child, pattern)


def make_tools(folder, *names):
    """A folder to be the whole PATH, so that no agent on this machine can start."""
    folder.mkdir()
    for name in (*names, *filter(shutil.which, ("bwrap", "pasta"))):
        (folder / name).symlink_to(shutil.which(name))
    return folder
