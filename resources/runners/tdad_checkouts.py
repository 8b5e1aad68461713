"""Keeps a run in a git worktree from importing the source of another checkout.

An editable install names the user's checkout by its absolute path, wherever the tests run.
"""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path


class Checkouts:
    def __init__(self, root: Path) -> None:
        self.top = next((each for each in (root, *root.parents) if (each / ".git").exists()), root)
        self.all: list[Path] = []
        if (self.top / ".git").is_file():
            listing = subprocess.run(["git", "worktree", "list", "--porcelain"], cwd=root,
                                     stdout=subprocess.PIPE, check=False).stdout
            self.all = [Path(line[len("worktree "):]) for line in os.fsdecode(listing).splitlines()
                        if line.startswith("worktree ")]

    def move_here(self, path: str) -> str:
        """The same path in our own checkout, if it is source in another."""
        place = Path(path)
        homes = [each for each in self.all if each == place or each in place.parents]
        home = max(homes, key=lambda each: len(each.parts), default=self.top)
        installed = [Path(sys.prefix), Path(sys.base_prefix)]
        if (home == self.top or {"site-packages", "dist-packages"} & set(place.parts)
                or any(home in each.parents and each in place.parents for each in installed)):
            return path
        return str(self.top / place.relative_to(home))

    def redirect_imports(self) -> None:
        sys.path[:] = [self.move_here(entry) for entry in sys.path]
        for name, module in list(sys.modules.items()):
            if name.startswith("__editable__"):
                mapping = getattr(module, "MAPPING", {})
                mapping.update({package: self.move_here(path) for package, path in mapping.items()})

    def find_stray_module(self) -> str | None:
        for module in list(sys.modules.values()) if self.all else []:
            file = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(file, str) and self.move_here(file) != file:
                return file
        return None
