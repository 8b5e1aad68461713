"""Other tools' plans, and features.json plans of any size."""

import json
from pathlib import Path

AREAS = ("accounts", "catalog", "cart", "orders", "search", "reviews", "admin", "reports")


def sample(name):
    """A small plan of some tool. The fuzzer starts from the same files."""
    return (Path(__file__).parent.parent / "fuzz/seeds" / f"plan-{name}").read_text()


def planned(id, name, **more):
    return {"id": id, "name": name, "description": f"A customer can {name.lower()}.",
            "dependencies": [], "status": "pending", "test_cases": []} | more


def large_plan(count, areas=AREAS):
    """Each area is a tree of features, whose top needs the top of the area before."""
    features = []
    for number in range(count):
        area, index = number % len(areas), number // len(areas)
        needed = (index - 1) // 3 * len(areas) + area if index else number - 1
        features.append(planned(
            f"F{number:04}", f"Manage {areas[area] or 'item'} {index + 1}", category=areas[area],
            priority=index // 5 + 1, dependencies=[f"F{needed:04}"] if number else [],
            test_cases=[{"id": f"T{way}", "description": f"Way {way} is saved and shown"}
                        for way in range(3)]))
    return {"features": features}


def layout_faults(workflows):
    """What would make the folders below that path hard to read."""
    for file in workflows.rglob("*.workflow.json"):
        workflow = json.loads(file.read_text())
        places = {node["id"]: (node["position"]["x"], node["position"]["y"])
                  for node in workflow["nodes"]}
        if len(places) > 20:
            yield f"{file.name} has {len(places)} cards"
        cards = list(places.values())
        if any(abs(a[0] - b[0]) < 240 and abs(a[1] - b[1]) < 120
               for index, a in enumerate(cards) for b in cards[:index]):
            yield f"{file.name} has cards that overlap"
        if any(places[edge["source"]][0] >= places[edge["target"]][0]
               and places[edge["source"]][1] >= places[edge["target"]][1]
               for edge in workflow["edges"]):
            yield f"{file.name} has a link that leads neither right nor down"
        if len(cards) > 5 and len({y for _, y in cards}) == 1:
            yield f"{file.name} is one long row"
