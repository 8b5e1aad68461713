"""An allow or a denial, as a whole process, against `node -e 0`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.measure import ENV, compare
from support.hooks import Conversation, node_test
from support.project import BUILD, Project

ROUNDS = 41
PACKAGES, FILES_EACH, TESTS_KNOWN = 20, 100, 20
AT_MOST = 1 / 3


def write_monorepo(project):
    project.write("package.json", {"workspaces": ["packages/*"]})
    for package in range(PACKAGES):
        folder = f"packages/p{package}"
        project.write(f"{folder}/package.json", {"scripts": {"test": "node --test"}})
        for number in range(FILES_EACH):
            project.write(f"{folder}/src/cart/m{number}.js", "exports.one = 1;\n")
            project.write(f"{folder}/test/cart/m{number}.test.js", node_test(
                f"../../src/cart/m{number}.js", *((f"case {n}", "it.one") for n in range(10))))
    project.git("init", "-q")


def time_once(project, argv, payload):
    with open(payload) as stdin:
        start = time.perf_counter()
        run = subprocess.run(argv, cwd=project.root, env=ENV, stdin=stdin, stdout=subprocess.PIPE,
                             check=True)
        return (time.perf_counter() - start) * 1000, run.stdout


def measure(project, title, hook, payload, is_denied):
    """`payload` gives the hook's input for each round."""
    file = project.root.parent / "payload.json"
    ours, nodes = [], []
    for number in range(ROUNDS + 1):
        file.write_text(payload(number))
        milliseconds, answer = time_once(project, hook, file)
        assert (b'"deny"' in answer) == is_denied, answer
        ours.append(milliseconds)
        nodes.append(time_once(project, ["node", "-e", "0"], os.devnull)[0])
    return compare(title, ours[1:], nodes[1:], AT_MOST)


def main(scratch):
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir",
                    scratch / "installed"], check=True)
    hook = [next((scratch / "installed").rglob("bin/tdad")), "hook", "claude", "PreToolUse"]
    project = Project(scratch / "project", ENV)
    write_monorepo(project)
    claude = Conversation(project)
    for number in range(TESTS_KNOWN):
        assert claude.denial(f"packages/p0/src/cart/m{number}.js") is None

    def writing(path, lines=1):
        text = "const total = items.reduce(add, 0); // A line of code\\n" * lines
        return lambda number: claude.format("pre-write", path.format(number)).replace(
            '"x\\n"', f'"{text}"')

    cases = (
        ("allow a document", writing("README.md"), False),
        ("allow an implementation", writing("packages/p0/src/cart/m1.js"), False),
        ("allow an implementation of 1,000 lines", writing("packages/p0/src/cart/m1.js", 1000),
         False),
        ("allow a test", writing("packages/p0/test/cart/m1.test.js"), False),
        ("allow a shell command", lambda number: claude.format("pre-shell"), False),
        ("deny a file again", writing("packages/p1/src/cart/new.js"), True),
        ("deny a new file each time", writing("packages/p1/src/cart/new{}.js"), True),
    )
    return all([measure(project, title, hook, payload, denied) for title, payload, denied in cases])


with tempfile.TemporaryDirectory() as folder:
    sys.exit(not main(Path(folder).resolve()))
