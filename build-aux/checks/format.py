"""format.py CLANG-FORMAT [--fix] [FILE…]: checks or mends the layout of C files.

The layout is clang-format's, but with gettext's marks written _("so"), without a space.
clang-format has an option for that, WhitespaceSensitiveMacros, which misindents what follows.
"""

import difflib
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SPACE_AFTER_MARK = re.compile(r'\b(?:N?C?_)( )\((?="|$)')


def close_up_marks(text):
    """Removes the spaces, and moves left the lines that were aligned with what followed them."""
    columns = []
    for line in text.splitlines(keepends=True):
        indent = len(line) - len(line.lstrip(" "))
        columns = [column for column in columns if column < indent]
        closed = SPACE_AFTER_MARK.sub(lambda mark: mark[0].replace(" ", ""), line)
        yield closed[len(columns):]
        columns += [mark.start(1) for mark in SPACE_AFTER_MARK.finditer(line)]


def check(program, file, fix):
    """Returns what is left to mend, as a diff."""
    text = file.read_text()
    formatted = subprocess.run([program, f"--assume-filename={file}"], input=text, text=True,
                               stdout=subprocess.PIPE, check=True).stdout
    lines = list(close_up_marks(formatted))
    diff = "".join(difflib.unified_diff(text.splitlines(keepends=True), lines, str(file),
                                        f"{file} (formatted)", n=1))
    if diff and fix:
        file.write_text("".join(lines))
        return ""
    return diff


def main(program, *arguments):
    files = [Path(each) for each in arguments if each != "--fix"] or sorted(
        file for folder in ("src", "tests") for file in Path(folder).rglob("*.[ch]"))
    with ThreadPoolExecutor() as pool:
        diffs = "".join(pool.map(lambda file: check(program, file, "--fix" in arguments), files))
    return f"{diffs}`build-aux/lint --fix format` mends these" if diffs else 0


sys.exit(main(*sys.argv[1:]))
