"""config.json, init and doctor."""

import pytest

from support.workflows import all_files, feature, the_problem, write_workflow

EDITOR_SETTINGS = """\ufeff{
  // Set by the extension
  "tdad.test.urls": {"docs": "http://localhost:4000", "be": "http://localhost:3000",},
  "tdad.testTypes": ["api"], /* only */
  "tdad.project.docsRoot": "notes/",
  "tdad.agent.cli.command": "my-agent .tdad/NEXT_TASK.md",
}"""


def test_init_takes_the_extension_settings(folder):
    folder.write(".vscode/settings.json", EDITOR_SETTINGS)
    folder.tdad("init")
    config = folder.read_json(".tdad/config.json")
    assert config == {
        "version": 1, "test": {"layers": ["api"]}, "docs": {"folder": "notes/"},
        "servers": {"api": {"url": "http://localhost:3000"},
                    "docs": {"url": "http://localhost:4000"}},
        "agent": {"command": "my-agent {file}"},
    }
    assert list(config["servers"]) == ["api", "docs"]


def test_without_a_config_the_extension_settings_apply(folder):
    folder.write(".vscode/settings.json", EDITOR_SETTINGS)
    write_workflow(folder, "", [feature("a")])
    assert "my-agent" in folder.tdad("autopilot", exits=3).stderr


def test_init_again_changes_nothing_and_keeps_the_users_lines(project):
    project.write(".tdad/.gitignore", "mine")
    project.configure(autopilot={"maxFixes": 7})
    project.tdad("init", "--agent", "claude")
    before = all_files(project)
    project.tdad("init")
    assert all_files(project) == before
    assert project.read(".tdad/.gitignore").startswith("mine\n/state\n")
    assert project.read_json(".tdad/config.json").items() >= {
        "autopilot": {"maxFixes": 7}, "agent": {"preset": "claude"}}.items()


def test_init_refuses_an_unknown_agent(folder):
    assert "claude" in folder.tdad("init", "--agent", "nobody", exits=2).stderr
    assert list(folder.root.iterdir()) == []


def test_an_unknown_key_is_a_warning(project):
    project.configure(test={"timeout": 5})
    problem = the_problem(project.status())
    assert problem["severity"] == "warning" and "test.timeout" in problem["message"]


@pytest.mark.parametrize("config, cause", [
    ({"autopilot": {"jobs": 0}}, "from 1 to 16"),
    ({"autopilot": {"maxFixes": "3"}}, "whole number"),
    ({"autopilot": {"review": ["code"]}}, "spec, diff"),
    ({"test": {"runner": "karma"}}, "playwright"),
    ({"test": []}, "must be an object"),
    ({"servers": {"ui": {}}}, "either"),
    ({"servers": {"ui": {"url": "localhost:3000"}}}, "http://"),
    ({"version": 2}, "newer"),
])
def test_a_bad_value_is_named_and_nothing_runs(project, config, cause):
    project.configure(**config)
    assert cause in the_problem(project.status(exits=2))["message"]
    error = project.tdad("run", exits=2).stderr
    assert ".tdad/config.json" in error and cause in error


def test_doctor_says_how_to_mend_each_fault(project):
    project.configure(agent={"preset": "claude"}, test={"browserPath": "/no/browser"})
    out = project.tdad("doctor", exits=3).stdout
    for advice in ("git init", "npm install --save-dev @playwright/test", "/no/browser",
                   "“claude” is not installed"):
        assert advice in out


def test_doctor_is_content_with_the_example(example):
    out = example.tdad("doctor").stdout
    # These two are about the machine.
    assert [line for line in out.splitlines()
            if line[0] != "✓" and "Sandbox" not in line and "ast-grep is missing" not in line] == []
    assert "Playwright 1." in out and "Replay" in out


def test_init_names_a_setting_that_it_cannot_take(folder):
    folder.write(".vscode/settings.json", {"tdad.test.urls": {"ui": "localhost:3000"}})
    assert ".vscode/settings.json: the url" in folder.tdad("init", exits=2).stderr
    assert not (folder.root / ".tdad/config.json").exists()


def test_init_does_not_pretend_to_replace_a_command(project):
    project.configure(agent={"command": "mine"})
    assert "agent.command" in project.tdad("init", "--agent", "claude", exits=2).stderr
