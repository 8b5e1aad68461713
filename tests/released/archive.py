"""Packs a project with its repository, worktrees and databases into one text file, and back.

Each entry is a line `=== KIND PATH`, then its text. Paths start at the folder that holds both the
project and the home folder. Entries are unpacked in order.

| Kind | Text |
|---|---|
| commits | The repository, from `git fast-export`. Commits keep their ids. |
| file, program | The content. |
| sqlite | The database as SQL. |
| index | A checkout's index, from `git ls-files --stage`. |
| checkout | Names of the files that are as the index has them. |
| output | What a command printed. PATH is the command; nothing is unpacked. |
"""

import hashlib
import os
import re
import sqlite3
import subprocess
from contextlib import closing

# Git makes the first group again, and TDAD writes the second before each use.
LEFT_OUT = re.compile(
    r"/\.git/(objects/|logs/|hooks/|info/refs|description|(worktrees/[^/]+/)?"
    r"(index$|logs/|ORIG_HEAD|AUTO_MERGE|COMMIT_EDITMSG))"
    r"|/state/(runners/|runs/.*\.cjs$)|/(NEXT_TASK|last-\w+-prompt)\.md$|\.db-(wal|shm)$")


def places(project):
    """The text that depends on where the project lies. Its worktrees' folder has a hash of that."""
    return {"@SCRATCH@": str(project.root.parent),
            "@HASH@": hashlib.sha256(bytes(project.root)).hexdigest()[:8]}


def git(project, folder, *args, text=None):
    return subprocess.run(["git", *args], cwd=folder, env=project.env, input=text, check=True,
                          stdout=subprocess.PIPE, encoding="utf-8").stdout


def dump_database(file):
    with closing(sqlite3.connect(file)) as database:
        pragmas = [f"PRAGMA {name} = {database.execute(f'PRAGMA {name}').fetchone()[0]};"
                   for name in ("journal_mode", "user_version")]
        return "\n".join([*pragmas, *database.iterdump()])


def pack(project, outputs):
    scratch = project.root.parent
    worktrees = sorted(link.parent for link in scratch.glob("home/.local/share/**/.git"))
    entries = [("commits", project.root, git(project, project.root, "fast-export", "--all"))]
    checkouts, unchanged = [], set()
    for folder in (project.root, *worktrees):
        names = (set(git(project, folder, "ls-files").splitlines())
                 - set(git(project, folder, "diff", "--name-only").splitlines()))
        checkouts += [("index", folder, git(project, folder, "ls-files", "--stage")),
                      ("checkout", folder, "\n".join(sorted(names)))]
        unchanged |= {folder / name for name in names}

    files = [file for folder in (project.root, scratch / "home/.local/share")
             for file in folder.rglob("*")
             if file.is_file() and file not in unchanged and not LEFT_OUT.search(str(file))]
    # After a kill in place, TDAD tells the agent's edits from the user's by their times.
    files.sort(key=lambda file: (".git" not in file.parts, file.stat().st_ctime_ns))
    for file in files:
        if checkouts and ".git" not in file.parts:
            entries, checkouts = entries + checkouts, []
        if file.suffix == ".db":
            entries.append(("sqlite", file, dump_database(file)))
        else:
            entries.append(("program" if os.access(file, os.X_OK) else "file", file,
                            file.read_bytes().decode()))

    entries = [(kind, path.relative_to(scratch), text) for kind, path, text in entries]
    entries += [("output", command, text) for command, text in outputs.items()]
    assert not any("\n=== " in f"\n{text}" for _, _, text in entries)
    archive = "".join(f"\n=== {kind} {path}\n{text}" for kind, path, text in entries)
    for mark, place in places(project).items():
        archive = archive.replace(place, mark)
    return archive


def unpack(project, archive):
    """Returns the outputs, by command."""
    for mark, place in places(project).items():
        archive = archive.replace(mark, place)
    outputs = {}
    for entry in archive.split("\n=== ")[1:]:
        heading, text = entry.split("\n", 1)
        kind, name = heading.split(" ", 1)
        path = project.root.parent / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if kind == "commits":
            git(project, path, "init", "--quiet", "--template=")
            git(project, path, "fast-import", "--quiet", text=text)
        elif kind == "index":
            git(project, path, "update-index", "--index-info", text=text)
        elif kind == "checkout":
            git(project, path, "checkout-index", "--force", "--index", "--stdin", text=text)
        elif kind == "sqlite":
            with closing(sqlite3.connect(path)) as database:
                database.executescript(text)
        elif kind == "output":
            outputs[name] = text
        else:
            path.write_bytes(text.encode())
            path.chmod(0o755 if kind == "program" else 0o644)
    return outputs
