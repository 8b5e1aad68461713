"""Opening what the VS Code extension, its agents and people have written."""

import json

import pytest

from support.workflows import (all_files, dependencies, edge, feature, subfolder, the_problem,
                               workflow_file, write_workflow)

SPEC = "Feature: Login\n  Scenario: Right password\n  Scenario: Wrong password\n"


def test_status_has_the_documented_shape(folder):
    write_workflow(folder, "", [subfolder("auth")])
    write_workflow(folder, "auth", [feature("register"), feature("login")],
                   [edge("register", "login")])
    folder.write(".tdad/workflows/auth/login/login.feature", SPEC)
    status = folder.status()
    assert status["features"][1].items() >= {
        "key": "auth/login", "title": "Login", "dir": ".tdad/workflows/auth/login",
        "state": "pending", "activity": None, "reason": None, "seenRed": False,
        "dependsOn": ["auth/register"], "scenarios": ["Right password", "Wrong password"],
    }.items()
    assert [(each["key"], each["title"]) for each in status["folders"]] == [("auth", "Auth")]
    assert status["problems"] == []


def test_status_writes_nothing(folder):
    write_workflow(folder, "", [feature("a")])
    before = sorted(folder.root.rglob("*"))
    folder.tdad("status")
    assert sorted(folder.root.rglob("*")) == before


def test_the_project_is_the_nearest_folder_upwards(folder):
    write_workflow(folder, "", [feature("a")])
    folder.write("src/deep/file.js", "")
    assert "a" in folder.tdad("-C", "src/deep", "status").stdout.split()


def test_outside_a_project_the_error_says_how_to_make_one(folder):
    assert "tdad init" in folder.tdad("status", exits=2).stderr


def test_every_spelling_of_a_dependency(folder):
    write_workflow(folder, "", [subfolder("auth"), subfolder("shop", dependencies=["auth"]),
                                feature("home")])
    write_workflow(folder, "auth", [feature("login"), feature("list")])
    write_workflow(folder, "shop", [
        feature("list"),
        feature("sibling-first", dependencies=["list"]),
        feature("bare", dependencies=["login"]),
        feature("qualified", dependencies=["auth/list", "root/home"]),
        feature("edge-only"),
        feature("both", dependencies=["list"]),
        feature("ghost", isGhost=True),
    ], [edge("auth/login", "edge-only"), edge("list", "both"),
        edge("ghost", "list") | {"id": "ghost-edge-1"}])
    status = folder.status()
    assert dependencies(status) == {
        "auth/login": [], "auth/list": [], "home": [], "shop/list": [],
        "shop/sibling-first": ["shop/list"], "shop/bare": ["auth/login"],
        "shop/qualified": ["auth/list", "home"], "shop/edge-only": ["auth/login"],
        "shop/both": ["shop/list"],
    }
    assert status["folders"][1]["dependsOn"] == ["auth"]
    assert status["problems"] == []


@pytest.mark.parametrize("node, expected", [
    ({"id": "a", "fileName": "Add To/Cart?"}, "root/add-to-cart"),
    ({"id": "node-1", "title": "Café  Menu!"}, "root/caf-menu"),
    ({"id": "node-1", "title": "تسجيل الدخول"}, "root/node-1"),
    ({"id": "a", "fileName": "вход"}, "root/вход"),
    ({"id": "a", "workflowId": "default", "nodeType": "function"}, "default/a"),
    ({"id": "a", "workflowId": "auth-workflow", "nodeType": "file"}, "auth/a"),
])
def test_where_a_feature_lives(folder, node, expected):
    write_workflow(folder, "", [node])
    assert folder.status()["features"][0]["dir"] == f".tdad/workflows/{expected}"


@pytest.mark.parametrize("node, path", [
    (feature("a", bddSpecFile="specs\\old/a.feature"), "specs/old/a.feature"),
    (feature("a", bddSpecFile="gone.feature"), ".tdad/workflows/root/a/a.feature"),
    (feature("a"), ".tdad/workflows/default/a/a.feature"),
    (feature("a"), ".tdad/workflows/root/a/a.feature.md"),
    ({"id": "by-id", "title": "Other"}, ".tdad/workflows/root/by-id/by-id.feature"),
])
def test_where_a_spec_is_found(folder, node, path):
    write_workflow(folder, "", [node])
    folder.write(path, SPEC)
    assert folder.status()["features"][0]["scenarios"] == ["Right password", "Wrong password"]


def test_a_folder_falls_back_to_its_id_and_may_have_no_file(folder):
    write_workflow(folder, "", [{"id": "a", "nodeType": "folder"},
                                subfolder("b", id="folder-1", folderPath="b\\c")])
    write_workflow(folder, "b/c", [feature("x", workflowId="wrong")])
    status = folder.status()
    assert [each["key"] for each in status["folders"]] == ["a", "b/c"]
    assert status["features"][0]["dir"] == ".tdad/workflows/b/c/x"


def test_a_stored_status_is_never_green(folder):
    names = ["passed", "failed", "planned", "ready-for-implementation"]
    write_workflow(folder, "", [feature(name, status=name) for name in names])
    states = [each["state"] for each in folder.status()["features"]]
    assert states == ["stale", "red", "pending", "pending"]


@pytest.mark.parametrize("save", [
    lambda text: "\ufeff" + text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: "// by hand\n" + text.replace("\n  ]", ",\n  ]"),
    lambda text: json.dumps(json.loads(text)),
], ids=["bom", "crlf", "comment-and-comma", "escaped"])
def test_a_file_as_people_save_it(folder, save):
    title = "ورود 登录 🙂"
    text = json.dumps({"nodes": [feature("a", title=title)]}, indent=2, ensure_ascii=False)
    folder.write(workflow_file(""), save(text))
    folder.write(".tdad/workflows/root/a/a.feature", "\ufeff" + SPEC.replace("\n", "\r\n"))
    folder.env["LANG"] = "C"
    [found] = folder.status()["features"]
    assert (found["title"], found["scenarios"]) == (title, ["Right password", "Wrong password"])


@pytest.mark.parametrize("content, cause", [
    ('{"nodes": [{"id": "a", "tit', "cut off"),
    ('{"nodes": [\n{"id": "a"},\n', "line 2"),
    ("", "empty"),
    ("[]", "JSON object"),
    ('{"nodes": {}}', "“nodes” must be a list"),
    ('{"nodes": [], "edges": 1}', "“edges” must be a list"),
    ('{"nodes": [\n<<<<<<< HEAD\n]}', "line 2"),
    ('{"nodes": []}'.encode("utf-16"), "UTF-8"),
    ('{"nodes": ' + "[" * 100000, "nested"),
], ids=["in-string", "in-list", "empty", "list", "nodes", "edges", "conflict", "utf-16", "deep"])
def test_a_broken_file_is_named_and_left_alone(folder, content, cause):
    write_workflow(folder, "", [subfolder("bad"), feature("fine")])
    folder.write(workflow_file("bad"), content)
    folder.tdad("init")
    before = all_files(folder)

    status = folder.status(exits=2)
    assert list(dependencies(status)) == ["fine"]
    assert the_problem(status)["file"] == workflow_file("bad")
    assert cause in the_problem(status)["message"]
    for command in (["add", "New", "--folder", "bad"], ["link", "fine", "bad/a"], ["autopilot"]):
        assert workflow_file("bad") in folder.tdad(*command, exits=2).stderr
    assert all_files(folder) == before

    folder.tdad("add", "Elsewhere")
    assert all_files(folder)[workflow_file("bad")] == before[workflow_file("bad")]


def test_a_cycle_is_shown_with_its_path(folder):
    write_workflow(folder, "", [feature("a"), feature("b"), feature("c")],
                   [edge("a", "b"), edge("b", "c"), edge("c", "a")])
    status = folder.status(exits=2)
    assert len(status["features"]) == 3
    assert "a → b → c → a" in the_problem(status)["message"]


def test_dangling_and_ambiguous_dependencies_are_named(folder):
    write_workflow(folder, "", [subfolder("x"), subfolder("y"),
                                feature("a", dependencies=["gone", "twin"])], [edge("gone", "a")])
    write_workflow(folder, "x", [feature("twin")])
    write_workflow(folder, "y", [feature("twin")])
    status = folder.status()
    dangling, ambiguous = status["problems"]
    assert dependencies(status)["a"] == []
    assert dangling["file"] == workflow_file("") and "“gone”" in dangling["message"]
    assert "x/twin, y/twin" in ambiguous["message"]
    assert "x/twin, y/twin" in folder.tdad("status", "twin", exits=2).stderr


def test_a_file_that_no_folder_leads_to_is_named(folder):
    write_workflow(folder, "", [])
    write_workflow(folder, "lost/deeper", [feature("a")])
    assert the_problem(folder.status())["file"] == workflow_file("lost/deeper")


@pytest.mark.parametrize("node", [
    feature("../../../escape"),
    feature("a", fileName=".."),
    feature("a", workflowId="../../.."),
    feature("a", testCodeFile="../outside.test.js"),
    feature("a", bddSpecFile="C:\\Users\\a.feature"),
    feature("a", contextFiles=["/etc/hostname"]),
    subfolder("a", folderPath="../../.."),
    subfolder("a", folderPath="/tmp"),
])
def test_paths_outside_the_project_are_refused(folder, node):
    write_workflow(folder, "", [node, feature("fine")])
    status = folder.status(exits=2)
    assert "outside the project" in the_problem(status)["message"]
    assert "fine" in dependencies(status)


def test_a_link_out_of_the_project_is_neither_read_nor_written(project, tmp_path):
    outside = tmp_path / "outside"
    (outside / "a").mkdir(parents=True)
    (outside / "a/a.feature").write_text(SPEC)
    write_workflow(project, "", [feature("a")])
    (project.root / ".tdad/workflows/root").symlink_to(outside)
    assert "outside the project" in the_problem(project.status(exits=2))["message"]
    assert "outside the project" in project.tdad("add", "B", exits=2).stderr
    assert [each.name for each in outside.iterdir()] == ["a"]


def test_a_folder_that_leads_back_is_refused(folder):
    write_workflow(folder, "", [subfolder("a")])
    write_workflow(folder, "a", [subfolder("a", id="again")])
    assert "another folder" in the_problem(folder.status(exits=2))["message"]


def test_a_repeated_id_is_named(folder):
    write_workflow(folder, "", [feature("a"), feature("a")])
    assert "two features" in the_problem(folder.status(exits=2))["message"]


def test_the_size_limit(folder):
    folder.write(workflow_file(""), '{"nodes": []}'.ljust(32 * 1024 * 1024 + 1))
    assert "32 MB" in the_problem(folder.status(exits=2))["message"]


def test_the_depth_limit(folder):
    paths = ["/".join(["d"] * depth) for depth in range(35)]
    for parent, child in zip(paths, paths[1:]):
        write_workflow(folder, parent, [subfolder(child)])
    status = folder.status(exits=2)
    assert len(status["folders"]) == 32
    assert "limit of 32" in status["problems"][0]["message"]


def test_a_large_plan_is_read_whole_and_its_problems_keep_their_order(folder):
    names = [f"f{number:03}" for number in range(250)]
    paths = [f".tdad/workflows/root/{name}/{name}.feature" for name in names]
    write_workflow(folder, "", [feature(name) for name in names])
    for name, path in zip(names, paths):
        folder.write(path, f'Feature: A\n  Scenario: {name}\n    Given this\n      """\n')
    status = folder.status()
    assert [each["scenarios"] for each in status["features"]] == [[name] for name in names]
    assert [each["file"] for each in status["problems"]] == paths


def test_a_title_cannot_drive_the_terminal(folder):
    write_workflow(folder, "", [feature("a", title="\x1b]0;x\x07\x1b[2JPlain\nline")])
    assert "Plain line" in (out := folder.tdad("status").stdout) and "\x1b" not in out
