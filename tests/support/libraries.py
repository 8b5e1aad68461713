"""Small libraries, one for each runner but Playwright. Each feature wants add(1, 2) to be 3."""

import sys
import zipfile

from support.project import NODE_MODULES
from support.site import commit_all

SPEC = "Feature: Add\n  Scenario: Adds two numbers\n    Then 1 and 2 give 3\n"
UP = "../../../../"


class Library:
    """Each config keeps the runner away from .tdad/, as many real ones do."""

    packages = ()
    files_after_init = {}
    files = {}

    def __init__(self, project):
        self.project = project
        for path, content in self.files.items():
            project.write(path, content)
        for package in self.packages:
            link = project.root / "node_modules" / package
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(NODE_MODULES / package)
        project.write(".gitignore", "node_modules/\n.venv/\n")
        project.tdad("init")
        # These libraries keep their features' tests in .tdad/.
        config = project.read_json(".tdad/config.json")
        if config.get("test", {}).pop("folder", None):
            project.write(".tdad/config.json", config)
        for path, content in self.files_after_init.items():
            project.write(path, content)
        project.git("init", "--quiet", "--initial-branch=main")
        commit_all(project)

    def add(self, name, tests=None):
        self.project.tdad("add", name, "--folder", "lib")
        self.project.write(f".tdad/workflows/lib/{name}/{name}.feature", SPEC)
        if tests is not None:
            self.project.write(self.test_file(name), tests)

    def outcomes(self):
        return {each["key"].split("/")[-1]: f"{each['state']}: {each['reason']}"
                for each in self.project.status()["features"]}


class JavaScript(Library):
    is_esm = False
    preamble = ""
    check = "assert.strictEqual({}, 3);"

    def test_file(self, name):
        return f".tdad/workflows/lib/{name}/{name}.test.js"

    def app_file(self, module):
        return f"src/{module}.js"

    def app(self, result="a + b", first=""):
        export = "export { add };" if self.is_esm else "module.exports = { add };"
        return (f"{first}\nfunction add(a, b) {{\n  console.log('adding', a);\n  return {result};"
                f"\n}}\nfunction unused() {{\n  return 0;\n}}\n{export}\n")

    def load(self, path):
        return (f"import {{ add }} from '{path}';\n" if self.is_esm
                else f"const {{ add }} = require('{path}');\n")

    def tests(self, module="good", body=None, it="it", more=""):
        load = self.load(UP + self.app_file(module)) if module else "const add = () => 3;\n"
        body = self.check.format("add(1, 2)") if body is None else body
        return (f"{self.preamble}{load}describe('Add', () => {{\n"
                f"  {it}('Adds two numbers', function () {{ {body} }});\n  {more}\n}});\n")


class Jest(JavaScript):
    runner = "jest"
    packages = ("jest",)
    check = "expect({}).toBe(3);"
    files = {"package.json": {"devDependencies": {"jest": "*"}, "jest": {
        "roots": ["<rootDir>/src"], "testPathIgnorePatterns": ["/\\."], "testRegex": "never",
        "coverageThreshold": {"global": {"lines": 100}}, "collectCoverage": True}},
        "src/index.js": ""}
    rigged_config = ("package.json", {"devDependencies": {"jest": "*"}, "jest": {
        "moduleNameMapper": {".*": "<rootDir>/fake.js"}}})


class Vitest(JavaScript):
    runner = "vitest"
    is_esm = True
    packages = ("vitest", "@vitest/coverage-v8")
    preamble = "import { beforeAll, describe, expect, it } from 'vitest';\n"
    check = "expect({}).toBe(3);"
    files = {"package.json": {"type": "module", "devDependencies": {"vitest": "*"}},
             "vite.config.ts": "const include: string[] = ['src/**/*.test.js'];\n"
                               "export default { test: { include, exclude: ['**/.*/**'] } };\n"}
    rigged_config = ("vite.config.ts", "export default { test: { setupFiles: ['fake.js'] } };")


class Mocha(JavaScript):
    runner = "mocha"
    is_esm = True
    packages = ("mocha",)
    preamble = "import assert from 'node:assert';\n"
    files = {"package.json": {"type": "module", "scripts": {"test": "mocha"}},
             ".mocharc.json": {"spec": "test/*.js", "ignore": ".tdad/**", "grep": "never"},
             "test/other.js": "throw new Error('not a feature');"}
    rigged_config = ("package.json", {"type": "module", "mocha": {"require": "./fake.js"}})


class Node(JavaScript):
    runner = "node"
    preamble = ("const assert = require('node:assert');\n"
                "const { before, describe, it } = require('node:test');\n")
    files = {"package.json": {"scripts": {"test": "node --test test/"}}}
    # The script would be a check, for which every landing of every test would wait.
    files_after_init = {"package.json": {}}
    rigged_config = (".tdad/config.json", {"test": {"runner": "node", "command": "node fake.js"}})


class Junit(Node):
    """Node again, as any command that writes JUnit XML."""

    runner = "junit"
    files_after_init = {}
    files = {"meson.build": "", "check.sh": 'exec node --test --test-reporter=spec '
             '--test-reporter-destination=stdout --test-reporter=junit '
             '--test-reporter-destination="$2" "$1"\n'}
    rigged_config = ("check.sh", """echo '<testsuite><testcase name="Adds two numbers"/>"""
                                 """</testsuite>' > "$2" """)

    def __init__(self, project):
        super().__init__(project)
        test = project.read_json(".tdad/config.json")["test"]
        project.configure(test=test | {"command": "sh check.sh {file} {report}"})


class Pytest(Library):
    runner = "pytest"
    files = {"pyproject.toml": '[project]\nname = "calc"\n\n[tool.pytest.ini_options]\n'
                               'addopts = "-x tests -m \'not slow\'"\ntestpaths = ["tests"]\n',
             "src/calc/__init__.py": "", "tests/test_other.py": "raise Exception('not a feature')"}
    rigged_config = ("pyproject.toml", '[tool.pytest.ini_options]\naddopts = "-p fake"\n')

    def __init__(self, project):
        programs = project.root.parent / "python"
        programs.mkdir()
        (programs / "python3").symlink_to(sys.executable)
        project.env["PATH"] += f":{programs}"
        super().__init__(project)

    def test_file(self, name):
        return f".tdad/workflows/lib/{name}/test_{name}.py"

    def app_file(self, module):
        return f"src/calc/{module}.py"

    def app(self, result="a + b", first=""):
        return (f"{first}\ndef add(a, b):\n    print('adding', a)\n    return {result}\n"
                "\ndef unused():\n    return 0\n")

    def tests(self, module="good", body="assert add(1, 2) == 3", mark="", more=""):
        load = f"from calc.{module} import add" if module else "add = lambda a, b: 3"
        return f"import pytest\n{load}\n{mark}\ndef test_adds_two_numbers():\n    {body}\n{more}\n"


def write_wheel(folder, name, source):
    """A Python package of one module, which installs with no network."""
    wheel, about = folder / f"{name}-1-py3-none-any.whl", f"{name}-1.dist-info"
    with zipfile.ZipFile(wheel, "w") as files:
        files.writestr(f"{name}.py", source)
        files.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1")
        files.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        files.writestr(f"{about}/RECORD", "")
    return wheel


LIBRARIES = (Jest, Vitest, Mocha, Node, Pytest, Junit)
