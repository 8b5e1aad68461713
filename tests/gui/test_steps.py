"""The four steps by hand, on the example's first feature."""

import re
import shutil

KEY = "catalog/list-teas"


def place(project, *files):
    """Copies the replay's prepared files, as an agent would have written them."""
    edits = project.root / ".tdad/replay/edits" / KEY
    directory = project.root / ".tdad/workflows" / KEY
    directory.mkdir(exist_ok=True)
    copies = {"spec": {"spec.feature": "list-teas.feature"},
              "tests": {"tests/scenarios.js": "list-teas.test.js",
                        "tests/action.js": "list-teas.action.js",
                        "tests/helpers.js": "../../helpers.js"}}
    for each in files:
        if each == "fix":
            shutil.copytree(edits / "fix", project.root, dirs_exist_ok=True)
        for source, target in copies.get(each, {}).items():
            shutil.copy(edits / source, directory / target)


def select_feature(window):
    window.open_folder("Catalog, pending")
    window.select("List teas, pending")
    return window


def assert_copied(window, example, step):
    window.find(re.compile("prompt copied"))
    prompt = example.tdad("prompt", step, KEY).stdout.strip()
    assert "List teas" in prompt
    window.until(lambda: window.screen.clipboard().strip() == prompt, f"the {step} prompt")


def test_steps_copy_prompts_and_run(example, open_window):
    window = select_feature(open_window())
    for name, reason in ("2. Tests", "a spec"), ("3. Run", "tests"), ("4. Fix", "tests"):
        button = window.button(name)
        assert not button.has("sensitive")
        assert f"Needs {reason}" in button.description
    window.key("ctrl+1")
    assert_copied(window, example, "bdd")

    place(example, "spec")
    skeleton = example.root / ".tdad/workflows" / KEY / "list-teas.action.js"
    skeleton.unlink(missing_ok=True)
    window.tap("2. Tests")
    window.until(skeleton.exists, "the skeleton to be restored")
    assert_copied(window, example, "tests")

    place(example, "tests")
    window.until(lambda: window.button("3. Run").has("sensitive"), "the tests to be seen")
    window.key("F9")
    window.tap("Spec", "tab")
    window.tap("Spec file", "text box")
    window.key("ctrl+End")
    window.type("# typed")
    window.wait_for_text("Spec file", "# typed")
    window.tap("3. Run")
    window.find("node server.js", within=window.dialog("Trust This Project?"))
    assert example.read(f".tdad/workflows/{KEY}/list-teas.feature").endswith("# typed")
    window.trust()
    window.card("List teas, red")
    window.tap("4. Fix")
    assert_copied(window, example, "fix")

    # A run in another process recolours the card too.
    place(example, "fix")
    example.tdad("run", KEY)
    assert re.search(r"(\d+) of \1 tests passed", window.card("List teas, green").description)
    window.find("1 of 8 green")

    (example.root / ".tdad/workflows" / KEY / "list-teas.test.js").unlink()
    window.card("List teas, stale")


def test_commands_need_consent_and_a_run_can_be_cancelled(example, open_window):
    started = example.root / "started"
    place(example, "spec", "tests")
    example.configure(test={"before": "sh -c 'touch started; echo row $((6*7)); exec sleep 600'"})
    window = select_feature(open_window(checks_leaks=False))

    window.tap("3. Run")
    dialog = window.front_dialog("Trust This Project?")
    window.find(re.compile("touch started"), within=dialog)
    window.tap("Cancel", within=dialog)
    window.wait_until_no_dialog()
    assert not started.exists()

    window.key("ctrl+3")
    window.trust()
    window.until(started.exists, "the run to start")
    window.tap("Test output", "widget")
    window.copy_until(["ctrl+shift+a", "ctrl+shift+c"], lambda text: "row 42" in text)
    window.tap("Cancel Run")
    window.find("Test run cancelled")
    assert example.feature(KEY)["state"] == "pending"

    # The new feature shows that the window has read the configuration before it.
    example.configure(test={"before": "touch other"})
    example.tdad("add", "Marker", "--folder", "catalog")
    window.find("0 of 9 green")
    window.tap("3. Run")
    window.find("touch other", within=window.dialog("Commands Changed"))
