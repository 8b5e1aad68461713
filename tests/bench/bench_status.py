"""`tdad status` is quick beside the mere start of Node.js, and grows in step with the project."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.measure import compare, time_interleaved
from support.project import TDAD

SMALL, LARGE = 1_000, 10_000
SHAPES = {"folders of 20": 20, "one folder": LARGE}
SCENARIOS = 4
SCENARIO = """
  Scenario: [UI] A customer changes item {item} in way {way}
    Given I am signed in as "customer{way}@example.com"
    And my list holds item {item}
    When I change its amount to {way} and press "Save"
    Then I see "Saved" and the new total
"""


def make_node(name, folder, index, dependencies, **rest):
    return {"id": name, "workflowId": folder, "title": name.replace("-", " ").title(),
            "description": f"Lets a customer look at, change and remove {name} in their list.",
            "position": {"x": index % 10 * 300, "y": index // 10 * 130},
            "dependencies": dependencies, **rest}


def write_workflow(file, nodes):
    edges = [{"id": f"{source}-to-{node['id']}", "source": source, "target": node["id"]}
             for node in nodes for source in node["dependencies"] if "/" not in source]
    file.write_text(json.dumps({"version": "1.0", "nodes": nodes, "edges": edges}, indent=2))


def write_folder(workflows, number, items):
    """Features need two earlier ones. The first needs one in the folder before."""
    folder = f"area-{number}"
    nodes = []
    for index, item in enumerate(items):
        name = f"item-{item}"
        needs = [f"item-{item - back}" for back in (1, 5) if back <= index]
        if index == 0 and number > 0:
            needs = [f"area-{number - 1}/item-{item - 1}"]
        nodes.append(make_node(name, folder, index, needs, nodeType="feature", fileName=name))
        spec = workflows / folder / name / f"{name}.feature"
        spec.parent.mkdir(parents=True)
        spec.write_text(f"Feature: Item {item}\n"
                        + "".join(SCENARIO.format(item=item, way=way) for way in range(SCENARIOS)))
    write_workflow(workflows / folder / f"{folder}.workflow.json", nodes)
    return make_node(folder, "root", number, [], nodeType="folder", folderPath=folder,
                     children=[node["id"] for node in nodes])


def write_project(root, count, per_folder):
    workflows = root / ".tdad/workflows"
    write_workflow(workflows / "root.workflow.json", [
        write_folder(workflows, number, range(start, min(start + per_folder, count)))
        for number, start in enumerate(range(0, count, per_folder))])

    # A status that skipped the work would be quick too.
    status = json.loads(subprocess.check_output([TDAD, "-C", root, "status", "--json"]))
    features = status["features"]
    assert status["problems"] == []
    assert [len(each["scenarios"]) for each in features] == [SCENARIOS] * count
    assert sum(bool(each["dependsOn"]) for each in features) == count - 1


def measure(scratch, shape, per_folder):
    for count in (SMALL, LARGE):
        write_project(scratch / str(count), count, per_folder)
    for command in (["status"], ["status", "--json"]):
        times = time_interleaved({"node": ["node", "-e", "0"]} | {
            count: [TDAD, "-C", scratch / str(count), *command] for count in (SMALL, LARGE)})
        title = f"{' '.join(command)}, {shape}"
        yield compare(f"{title}: {SMALL:,} / node -e 0", times[SMALL], times["node"], at_most=3)
        yield compare(f"{title}: {LARGE:,} / {SMALL:,}", times[LARGE], times[SMALL], at_most=12)


def main():
    met = []
    for shape, per_folder in SHAPES.items():
        with tempfile.TemporaryDirectory() as scratch:
            met += measure(Path(scratch), shape, per_folder)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
