"""New tests go where the project keeps its own."""

import subprocess

import pytest

from support.libraries import SPEC, Node
from support.project import NODE_MODULES
from support.site import Agent, commit_all, put

VITEST = "import { expect, it } from 'vitest';\n"
OWN = VITEST + "it('is there', () => { expect(1).toBe(1); });\n"
NEW = VITEST + ("import { add } from '../src/add';\n"
                "it('Adds two numbers', () => {\n"
                "  const sum: number = add(1, 2); expect(sum).toBe(3);\n});\n")


@pytest.fixture
def project(folder):
    """Not set up yet."""
    return folder


def make_library(project, *tests, **files):
    project.write("package.json", {"type": "module", "devDependencies": {"vitest": "*"}} | files)
    project.write(".gitignore", "node_modules/\n")
    (project.root / "node_modules").mkdir()
    (project.root / "node_modules/vitest").symlink_to(NODE_MODULES / "vitest")
    for path in tests:
        project.write(path, OWN)
    project.git("init", "--quiet", "--initial-branch=main")
    project.tdad("init")
    commit_all(project)
    return project.read_json(".tdad/config.json")["test"].get("folder")


def stored_tests(project, folder=""):
    name = f"{folder}/{folder}" if folder else "root"
    return [node.get("testCodeFile")
            for node in project.read_json(f".tdad/workflows/{name}.workflow.json")["nodes"]
            if node["nodeType"] == "feature"]


def test_a_feature_lands_among_the_projects_tests_and_runs_with_them(project):
    project.write("test/helpers.ts", "export const helper = 1;\n")
    assert make_library(project, "test/parse-url.test.ts", "test/add.test.ts") == "test"
    agent = Agent(project)
    project.tdad("add", "Add", "--folder", "math")
    assert sorted(each.name for each in (project.root / "test").iterdir()) == [
        "add.test.ts", "helpers.ts", "parse-url.test.ts"]
    assert project.status()["problems"] == []

    agent.on("add-bdd", put(".tdad/workflows/math/add/add.feature", SPEC))
    agent.on("add-tests-1", 'echo "it(" > "$TDAD_TEST_FILE"')
    agent.on("add-tests", put("new", NEW) + 'mv new "$TDAD_TEST_FILE"')
    agent.on("add-fix", put("src/add.ts", "export const add = (a: number, b: number) => a + b;\n"))
    project.tdad("autopilot", "--steps", "bdd,tests,fix")

    prompt = agent.prompt("add-tests-1")
    assert "`test/math-add.test.ts`" in prompt and "write it like them" in prompt
    assert "skeleton" not in prompt
    assert project.feature("math/add")["state"] == "green"
    assert project.git("status", "--porcelain") == ""
    assert (project.read("test/math-add.test.ts"), project.read("test/add.test.ts")) == (NEW, OWN)
    assert not list((project.root / ".tdad/workflows").rglob("*.test.*"))
    own_run = subprocess.run(["node", NODE_MODULES / "vitest/vitest.mjs", "run"], cwd=project.root,
                             env=project.env | {"NO_COLOR": "1"}, capture_output=True, text=True)
    assert "Tests  3 passed" in own_run.stdout

    project.write("test/math-add.test.ts", NEW.replace("toBe(3)", "toBeDefined()"))
    project.tdad("run", "add", exits=1)
    assert project.feature("math/add")["state"] == "review"


def test_no_two_features_get_one_file(project):
    make_library(project, "test/Cart.spec.js", "test/a.spec.js", "test/b.spec.js")
    for folder in ("", "", "shop"):
        project.tdad("add", "Cart", "--folder", folder)
    project.tdad("add", "withoutQuery")
    assert stored_tests(project) == ["test/cart-2.spec.js", "test/cart-2-2.spec.js",
                                     "test/without-query.spec.js"]
    assert stored_tests(project, "shop") == ["test/shop-cart.spec.js"]


def test_only_features_whose_tests_are_not_begun_follow_a_new_setting(project):
    assert make_library(project) is None
    Agent(project)
    for name in ("bare", "noted", "written"):
        project.tdad("add", name)
    skeleton = ".tdad/workflows/root/{0}/{0}.test.js"
    project.write(skeleton.format("noted"),
                  "// Mind the rounding\n" + project.read(skeleton.format("noted")))
    project.write(skeleton.format("written"), OWN)
    project.configure(test={"runner": "vitest", "folder": "./checks/"})
    project.start("autopilot", "--steps", "bdd", "bare").wait()
    assert stored_tests(project) == ["checks/bare.test.js", None, None]
    assert not (project.root / skeleton.format("bare")).exists()
    assert "Mind the rounding" in project.read(skeleton.format("noted"))


def test_a_script_that_writes_beside_the_spec_still_works(project):
    make_library(project, "test/a.test.js")
    project.tdad("add", "Sum")
    project.write(".tdad/workflows/root/sum/sum.test.js", OWN)
    project.tdad("run")
    assert project.feature("sum")["state"] == "green"


def test_tests_of_a_monorepos_packages_choose_no_folder(project):
    project.write("packages/a/package.json", {"name": "a"})
    assert make_library(project, "packages/a/test/a.test.js", workspaces=["packages/*"]) is None


@pytest.mark.parametrize("place", ["../elsewhere", "/tmp", "link"])
def test_a_folder_outside_the_project_is_refused(project, place):
    make_library(project)
    (project.root / "link").symlink_to(project.root.parent)
    project.configure(test={"runner": "vitest", "folder": place})
    assert "test.folder" in project.tdad("add", "Sum", exits=2).stderr
    assert stored_tests(project) == []


def test_a_name_that_only_the_test_lacks_is_no_fair_red(folder):
    library = Node(folder)
    agent = Agent(folder)
    folder.configure(test={"runner": "node", "folder": "test"}, autopilot={"maxFixes": 1})
    library.add("a")
    commit_all(folder)
    agent.on("a-tests", put("typo", library.tests(None, "asert(add(1, 2));"))
             + 'mkdir -p test; mv typo "$TDAD_TEST_FILE"')
    assert "a mistake of their own" in folder.tdad("autopilot", exits=1).stdout
