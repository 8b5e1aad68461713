"""add, link, unlink and remove."""

import json

import pytest

from support.workflows import (all_files, dependencies, edge, feature, subfolder, workflow_file,
                               write_workflow)


def add(project, *args):
    return project.tdad("add", *args).stdout.strip()


def test_add_makes_folders_and_three_skeletons(project):
    key = add(project, "Log in", "--folder", "auth/Social Login", "--description", "Line\ntwo")
    assert key == "auth/social-login/log-in"
    assert sorted(each.name for each in (project.root / ".tdad/workflows" / key).iterdir()) == [
        "log-in.action.js", "log-in.feature", "log-in.test.js"]
    [node] = project.read_json(workflow_file("auth/social-login"))["nodes"]
    assert node.items() >= {"id": "log-in", "workflowId": "auth/social-login", "title": "Log in",
                            "description": "Line\ntwo", "fileName": "log-in"}.items()
    assert [each["title"] for each in project.status()["folders"]] == ["auth", "Social Login"]
    assert project.feature(key)["scenarios"] == []
    assert add(project, "Log in", "--folder", "auth/Social Login") == key + "-2"


@pytest.mark.parametrize("title", ["Вход", "登录", "تسجيل الدخول", "🙂", "-- '\"; ${x} \\"])
def test_titles_in_any_script(project, title):
    project.env["LANG"] = "C"
    first, second = add(project, "--", title), add(project, "--", title + "!")
    assert first != second and first.isascii()
    assert project.feature(first)["title"] == title


def test_new_cards_do_not_overlap(project):
    for number in range(6):
        add(project, f"F{number}")
    nodes = project.read_json(workflow_file(""))["nodes"]
    assert len({(node["position"]["x"], node["position"]["y"]) for node in nodes}) == 6


@pytest.mark.parametrize("args, cause", [
    ([" "], "needs a title"),
    (["x" * 201], "at most 200"),
    (["A", "--folder", "../x"], "outside"),
    (["A", "--folder", "/".join("d" * 33)], "limit of 32"),
    (["A", "--test", "missing.test.js"], "missing.test.js"),
    (["A", "--test", ".."], "not a file in the project"),
    (["A", "B"], "usage"),
    (["A", "--nope"], "--nope"),
])
def test_a_bad_add_changes_nothing(project, args, cause):
    before = all_files(project)
    assert cause in project.tdad("add", *args, exits=2).stderr
    assert all_files(project) == before


def test_add_never_takes_over_files_that_are_lying_there(project):
    project.write(".tdad/workflows/root/login/login.feature", "Mine")
    assert add(project, "Login") == "login-2"


def test_an_edit_keeps_all_else_byte_for_byte(project):
    old = feature("a", position={"x": -0.1, "y": 100.33333333333333}, title="قديم \"q\" \t/",
                  inputs=[], testData={"big": 1735600000000, "none": None, "empty": {}})
    original = {"custom": [True], "version": "1.0", "nodes": [subfolder("other"), old],
                "ghostPositions": {"other/x": {"x": 1.5, "y": 2}}}
    project.write(workflow_file(""), original)
    project.write(workflow_file("other"), '{ "nodes":[ {"id":"x"} ] }\r\n')
    before = all_files(project)

    add(project, "New")
    project.tdad("remove", "new")
    assert all_files(project) == before


def test_an_edit_keeps_windows_line_endings(project):
    text = json.dumps({"nodes": [feature("a")]}, indent=2) + "\n"
    project.write(workflow_file(""), text.replace("\n", "\r\n"))
    add(project, "B")
    saved = project.read(workflow_file(""))
    assert saved.count("\n") == saved.count("\r\n") and saved.endswith("}\r\n")


def test_an_edit_keeps_comments_and_layout(project):
    project.write(workflow_file(""), """// Agreed with sales.
{"nodes": [
    {"id": "a", "title": "A"}, // first
    /* Needs a design. */
    {"id": "b", "title": "B"},
]}
""")
    project.tdad("link", "a", "b")
    add(project, "C")
    project.tdad("remove", "b")
    saved = project.read(workflow_file(""))
    assert saved.startswith('// Agreed with sales.\n{"nodes": [\n'
                            '    {"id": "a", "title": "A"}, // first\n')
    assert "/* Needs a design. */" in saved and '"B"' not in saved


def test_a_changed_setting_keeps_comments_and_layout(project):
    text = '{\r\n\t"agent": {"preset": "%s"}, // The team has a licence.\r\n}\r\n'
    project.write(".tdad/config.json", text % "codex")
    project.tdad("init", "--agent", "claude")
    assert project.read(".tdad/config.json") == text % "claude"


def test_links_are_stored_as_the_extension_does(project):
    for title, where in (("A", "x"), ("B", "x"), ("C", "y")):
        add(project, title, "--folder", where)
    for link in (("a", "b"), ("a", "b"), ("x/b", "c"), ("x", "y")):
        project.tdad("link", *link)
    x, y = (project.read_json(workflow_file(path)) for path in "xy")
    assert x["nodes"][1]["dependencies"] == ["a"]
    assert [(each["source"], each["target"]) for each in x["edges"]] == [("a", "b")]
    assert (y["nodes"][0]["dependencies"], y["edges"]) == (["x/b"], [])
    assert project.status()["folders"][1]["dependsOn"] == ["x"]


@pytest.mark.parametrize("link, path", [
    (("c", "a"), "x/a → x/b → y/c → x/a"),
    (("a", "a"), "x/a → x/a"),
    (("y", "x"), "x → x/b → y/c → y → x"),
    (("x", "a"), "x/a → x → x/a"),
])
def test_a_cycle_is_refused_with_its_path(project, link, path):
    write_workflow(project, "", [subfolder("x"), subfolder("y")])
    write_workflow(project, "x", [feature("a"), feature("b", dependencies=["a"])])
    write_workflow(project, "y", [feature("c", dependencies=["b"])])
    before = all_files(project)
    error = project.tdad("link", *link, exits=2).stderr
    assert "cycle" in error and path in error
    assert all_files(project) == before


def test_unlink_removes_every_spelling(project):
    write_workflow(project, "", [subfolder("x"), feature("b", dependencies=["a", "x/a", "gone"])],
                   [edge("x/a", "b")])
    write_workflow(project, "x", [feature("a")], [edge("a", "b")])
    project.tdad("unlink", "a", "b")
    project.tdad("unlink", "gone", "b")
    status = project.status()
    assert (dependencies(status)["b"], status["problems"]) == ([], [])
    assert "does not depend" in project.tdad("unlink", "a", "b", exits=2).stderr


def test_a_namesake_does_not_capture_or_break_a_bare_link(project):
    write_workflow(project, "", [subfolder("auth"), subfolder("shop")])
    write_workflow(project, "auth", [feature("login")])
    write_workflow(project, "shop", [feature("cart", dependencies=["login"])])
    add(project, "Login", "--folder", "shop")
    assert project.feature("shop/cart")["dependsOn"] == ["auth/login"]


def test_remove_takes_the_links_and_keeps_the_files(project, tmp_path):
    add(project, "A", "--folder", "x")
    add(project, "B")
    project.tdad("link", "a", "b")
    project.write(".tdad/workflows/x/a/a.feature", "Hours of work")
    assert "a.action.js" in project.read(".tdad/workflows/root/b/b.test.js")

    project.tdad("remove", "x")
    status = project.status()
    assert (dependencies(status), status["folders"], status["problems"]) == ({"b": []}, [], [])
    assert not (project.root / ".tdad/workflows/x").exists()
    assert "a.action.js" not in project.read(".tdad/workflows/root/b/b.test.js")
    [kept] = tmp_path.rglob("a.feature")
    assert kept.read_text() == "Hours of work" and "trash" in str(kept).lower()


def test_remove_spares_files_that_others_use(project):
    project.write("tests/mine.test.js", "mine")
    write_workflow(project, "", [feature("a", fileName="same"), feature("b", fileName="same")])
    project.write(".tdad/workflows/root/same/same.feature", "shared")
    add(project, "Attached", "--test", "tests/mine.test.js")
    project.tdad("remove", "a")
    project.tdad("remove", "attached")
    assert project.read(".tdad/workflows/root/same/same.feature") == "shared"
    assert project.read("tests/mine.test.js") == "mine"


def test_a_link_leaves_a_touched_skeleton_alone(project):
    add(project, "A")
    add(project, "B")
    path = ".tdad/workflows/root/b/b.test.js"
    project.write(path, touched := project.read(path) + "// my note\n")
    project.tdad("link", "a", "b")
    assert project.read(path) == touched


def test_edits_at_the_same_time_are_all_kept(project):
    adding = [project.start("add", "Same", "--folder", "x") for _ in range(12)]
    keys = {process.communicate()[0].strip() for process in adding}
    assert len(keys) == 12
    assert set(dependencies(project.status())) == keys
