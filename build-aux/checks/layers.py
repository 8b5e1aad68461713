"""Checks the structure of src/: each folder includes only those before it, only ui/ includes GTK,
and no files include each other in a circle. A header and its .c file count as one."""

import re
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

LAYERS = ("base", "process", "graph", "git", "stack", "project", "runner", "store", "proof",
          "prompt", "agent", "guard", "sandbox", "forge", "status", "edit", "import", "chat",
          "setup", "workspace", "landing", "job", "autopilot", "service", "review", "slack",
          "cli", "ui")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')
TOOLKIT = re.compile(r"(gtk|gdk|gsk|vte|gtksourceview)/|adwaita\.h")
DEFINITION = re.compile(r"^(?<!static )(tdad_\w+) \(.*?\)\n\{", re.M | re.S)
CALL = re.compile(r"\btdad_\w+")


def list_includes(file):
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if include := INCLUDE.match(line):
            yield number, include[1]


def find_layer_faults(file):
    layer = file.parts[1]
    if layer not in LAYERS:
        yield f"{file}: is in none of the layers that {__file__} lists"
        return
    for number, header in list_includes(file):
        top = header.split("/")[0]
        if top in LAYERS[LAYERS.index(layer) + 1:]:
            yield f"{file}:{number}: {layer}/ may not use {top}/, which is a later layer"
        elif ".." in header.split("/"):
            yield f"{file}:{number}: name {header} from src/, so that its layer shows"
        elif layer != "ui" and TOOLKIT.match(header):
            yield f"{file}:{number}: only ui/ may include {header}"


def list_uses(files):
    """Module → the modules that it includes or calls. Calls count too, since files that share a
    header could otherwise hide a circle."""
    def module(file):
        return str(file.with_suffix(""))

    homes = {name: module(file) for file in files if file.suffix == ".c"
             for name in DEFINITION.findall(file.read_text())}
    uses = {module(file): set() for file in files}
    for file in files:
        code = re.sub(r"/\*.*?\*/", "", file.read_text(), flags=re.S)
        used = {module(Path("src", header)) for _, header in list_includes(file)}
        if file.suffix == ".c":
            used |= {homes[name] for name in CALL.findall(code) if name in homes}
        uses[module(file)] |= (used & uses.keys()) - {module(file)}
    return uses


def find_circles(uses):
    while True:
        try:
            return TopologicalSorter(uses).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            yield "these use each other in a circle: " + " → ".join(circle)
            uses[circle[0]].remove(circle[1])


files = sorted(Path("src").rglob("*.[ch]"))
faults = [fault for file in files for fault in find_layer_faults(file)]
sys.exit("\n".join([*faults, *find_circles(list_uses(files))]) or 0)
