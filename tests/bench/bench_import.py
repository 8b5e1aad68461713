"""Importing a plan takes time in step with its size, and gives folders that can be read."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.measure import ROUNDS, compare, time_once
from support.plans import AREAS, large_plan, layout_faults
from support.project import TDAD

SMALL, LARGE = 40, 400
SHAPES = {"8 categories": AREAS, "no category": (None,)}


def time_import(plan, count):
    """Into a new project each time, since a second import adds nothing."""
    root = Path(tempfile.mkdtemp(dir=plan.parent))
    subprocess.run([TDAD, "-C", root, "init"], check=True, capture_output=True)
    time = time_once(["sh", "-c", 'exec "$@" 2>/dev/null', "sh", TDAD, "-C", root, "import", plan])

    # An import that skipped the work would be quick too.
    status = json.loads(subprocess.check_output([TDAD, "-C", root, "status", "--json"]))
    assert status["problems"] == [] and len(status["features"]) == count
    assert sum(len(each["dependsOn"]) for each in status["features"]) == count - 1
    assert list(layout_faults(root / ".tdad/workflows")) == []
    return time


def measure(scratch, shape, areas):
    plans = {count: scratch / f"{count}.json" for count in (SMALL, LARGE)}
    for count, plan in plans.items():
        plan.write_text(json.dumps(large_plan(count, areas), indent=2))
    rounds = [{count: time_import(plan, count) for count, plan in plans.items()}
              for _ in range(ROUNDS + 1)][1:]
    return compare(f"import, {shape}: {LARGE} / {SMALL}", [each[LARGE] for each in rounds],
                   [each[SMALL] for each in rounds], at_most=10)


def main():
    met = []
    for shape, areas in SHAPES.items():
        with tempfile.TemporaryDirectory() as scratch:
            met.append(measure(Path(scratch), shape, areas))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
