"""Small projects in Go and Rust, with the real toolchains. Each feature wants add(1, 2) to be 3."""

import os
import shutil
import subprocess
from pathlib import Path

from support.mutation import add_to_path
from support.site import commit_all

SPEC = "Feature: Add\n  Scenario: Adds two numbers\n    Then 1 and 2 give 3\n"


def find(program):
    path = shutil.which(program)
    assert path, f"{program} is not installed"
    return path


class Compiled:
    files = {}

    def __init__(self, project, files=None):
        self.project = project
        self.give_toolchain()
        for path, content in (self.files if files is None else files).items():
            project.write(path, content)
        project.git("init", "--quiet", "--initial-branch=main")
        project.tdad("init")
        commit_all(project)

    def add(self, name, tests=None, folder="lib"):
        """Returns the file that the feature's tests go into."""
        self.project.tdad("add", name, "--folder", folder)
        key = name.lower().replace(" ", "-")
        self.project.write(f".tdad/workflows/{folder}/{key}/{key}.feature", SPEC)
        nodes = self.project.read_json(f".tdad/workflows/{folder}/{folder}.workflow.json")["nodes"]
        path = next(node["testCodeFile"] for node in nodes if node["title"] == name)
        if tests is not None:
            self.project.write(path, tests)
        return path

    def run(self, *names):
        """What `tdad run` makes of each feature."""
        self.output = "".join(self.project.start("run", *names).communicate())
        return {each["key"].split("/")[-1]: f"{each['state']}: {each['reason']}"
                for each in self.project.status()["features"]}


class Go(Compiled):
    runner = "go"
    app_file = "add.go"
    files = {"go.mod": "module example.invalid/calc\n\ngo 1.19\n", "doc.go": "package calc\n"}

    def give_toolchain(self):
        add_to_path(self.project, go=find("go"))
        # Since Go 1.20, an empty cache means compiling the standard library.
        cache = os.path.commonpath([self.project.root, self.project.env["HOME"]])
        self.project.env |= {"CGO_ENABLED": "0", "GOPROXY": "off", "GOTOOLCHAIN": "local",
                             "GOCACHE": str(Path(cache).parent / "go-cache")}

    def app(self, result="a + b", first=""):
        return f"package calc\n{first}\nfunc Add(a, b int) int {{\n\treturn {result}\n}}\n"

    def tests(self, name="Sum", body='if got := Add(1, 2); got != 3 { t.Errorf("got %d", got) }'):
        return (f'package calc\n\nimport "testing"\n\nfunc Test{name}(t *testing.T) {{\n'
                f'\tt.Run("Adds two numbers", func(t *testing.T) {{\n\t\t{body}\n\t}})\n}}\n')

    challenge = ("\nfunc TestOtherValues(t *testing.T) {\n"
                 "\tif Add(20, 5) != 25 {\n\t\tt.Fail()\n\t}\n}\n")


class Rust(Compiled):
    runner = "cargo"
    app_file = "src/lib.rs"
    manifest = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n'
    files = {"Cargo.toml": manifest, "src/lib.rs": "", ".gitignore": "/target\nCargo.lock\n"}

    def give_toolchain(self):
        # Past rustup, whose settings are in the real home folder.
        sysroot = subprocess.check_output([find("rustc"), "--print", "sysroot"], text=True).strip()
        add_to_path(self.project, cc=find("cc"), ld=find("ld"),
                    **{name: f"{sysroot}/bin/{name}" for name in ("cargo", "rustc", "rustdoc")})
        self.project.env["CARGO_NET_OFFLINE"] = "true"

    def app(self, result="a + b", first=""):
        return f"{first}\npub fn add(a: i32, b: i32) -> i32 {{\n    {result}\n}}\n"

    def tests(self, name="", body="assert_eq!(add(1, 2), 3);", mark=""):
        return f"use calc::add;\n\n#[test]\n{mark}\nfn adds_two_numbers() {{\n    {body}\n}}\n"

    challenge = "\n#[test]\nfn other_values() {\n    assert_eq!(add(20, 5), 25);\n}\n"
