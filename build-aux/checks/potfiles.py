"""potfiles.py [--fix]: checks that po/POTFILES lists exactly the files with text to translate."""

import re
import sys
from pathlib import Path

POTFILES = Path("po/POTFILES")
MARKS = (
    ("src", "*.[ch]", r"\b(N?C?_|ngettext) ?\("),
    ("resources", "*.ui", r"\btranslatable="),
    ("data", "*.desktop.in", r"(?m)^Name="),
    ("data", "*.metainfo.xml.in", r"<name\b"),
    ("data", "*.gschema.xml", r"<summary\b"),
)

marked = {str(file) for folder, pattern, mark in MARKS for file in Path(folder).rglob(pattern)
          if re.search(mark, file.read_text())}
if "--fix" in sys.argv:
    POTFILES.write_text("".join(f"{file}\n" for file in sorted(marked)))

listed = set(POTFILES.read_text().splitlines())
faults = [f"{POTFILES}: {file} is missing" for file in sorted(marked - listed)]
faults += [f"{POTFILES}: {file} has nothing to translate" for file in sorted(listed - marked)]
sys.exit("\n".join([*faults, "`build-aux/lint --fix potfiles` mends these"]) if faults else 0)
