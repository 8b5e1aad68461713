"""Checks that each folder of src/ includes only those before it, and that only ui/ includes GTK."""

import re
import sys
from pathlib import Path

LAYERS = ("base", "graph", "project", "git", "runner", "proof", "prompt", "agent", "guard", "ops",
          "autopilot", "slack", "cli", "ui")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)')
TOOLKIT = re.compile(r"(gtk|gdk|gsk|vte|gtksourceview)/|adwaita\.h")


def find_faults(file):
    layer = file.parts[1]
    if layer not in LAYERS:
        yield f"{file}: is in none of the layers that {__file__} lists"
        return
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if not (include := INCLUDE.match(line)):
            continue
        header = include[1]
        top = header.split("/")[0]
        if top in LAYERS[LAYERS.index(layer) + 1:]:
            yield f"{file}:{number}: {layer}/ may not use {top}/, which is a later layer"
        elif ".." in header.split("/"):
            yield f"{file}:{number}: name {header} from src/, so that its layer shows"
        elif layer != "ui" and TOOLKIT.match(header):
            yield f"{file}:{number}: only ui/ may include {header}"


faults = [fault for file in sorted(Path("src").rglob("*.[ch]")) for fault in find_faults(file)]
sys.exit("\n".join(faults) or 0)
