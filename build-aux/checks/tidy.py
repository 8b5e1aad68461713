"""tidy.py CLANG-TIDY BUILD [FILE…]: runs clang-tidy over every C file, on all cores."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def check(program, build, built, file):
    """Returns the findings."""
    if file.resolve() not in built:
        return f"{file}: no meson.build names it\n"
    # Warnings are gcc's job; clang does not know all of its options.
    run = subprocess.run([program, "--quiet", "-p", build, "--extra-arg=-w", file], text=True,
                         capture_output=True)
    return "" if run.returncode == 0 else run.stdout or f"{file}: {run.stderr}"


def main(program, build, *names):
    commands = json.loads(Path(build, "compile_commands.json").read_text())
    built = {Path(build, command["file"]).resolve() for command in commands}
    files = [Path(name) for name in names] or sorted(
        file for folder in ("src", "tests") for file in Path(folder).rglob("*.c"))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return "".join(pool.map(lambda file: check(program, build, built, file), files)) or 0


sys.exit(main(*sys.argv[1:]))
