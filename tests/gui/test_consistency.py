"""All parts of the window say the same of a feature, and counts and problems lead somewhere."""

import re

from gui.graphs import feature, write_folder
from gui.pilot import locate
from support.night import FEATURES, Night

PARCEL = FEATURES["track-parcel"]


def find_inspector(window):
    """The button that shows it has the same name."""
    return window.until(lambda: next((each for each in window.look_for_all("Inspector")
                                      if "button" not in each.role), None), "the inspector")


def inspect(window, title):
    """Through the project's list of what needs the user."""
    window.tap(title, "list item", window.find("Needs You", "list"))
    inspector = find_inspector(window)
    window.find("Needs you", "label", inspector)
    return inspector


def test_a_change_that_waits_shows_its_passing_run(folder, open_window):
    Night(folder, only=["cart-total"]).run()
    window = open_window(inspector=True, checks_leaks=False)  # GtkSourceView's, for JavaScript
    window.find("1 needs you", "list item", window.find("Features by State"))
    inspector = inspect(window, "Cart total")
    window.tap("Results", "tab")
    passed = re.compile("^Passed(?! at)")
    window.until(lambda: len(list(window.look_for_all(passed, "label", inspector))) == 3,
                 "three passing tests")
    assert not window.look(re.compile("Failed|Cannot find"), within=window.find("Test Results"))
    assert not window.look(re.compile(r"^Red\b|0 of \d tests"))
    window.wait_for_selection("Cart total, needs you")


def test_a_stuck_feature_is_taken_over_and_finished_by_hand(folder, open_window):
    night = Night(folder, only=["track-parcel"])
    folder.write(PARCEL.app_file, PARCEL.app("return code;"))
    folder.git("add", "--all")
    night.review()
    night.run()
    window = open_window(inspector=True)
    inspect(window, "Track parcel")
    assert not window.look("2. Tests", "button")

    window.find("Answer the question, or take over and finish by hand.")
    window.tap("Take Over…")
    window.front_dialog("Take Over “Track parcel”?")
    window.key("Return")
    window.find("Next, copy the prompt for the fix.")
    assert folder.read(PARCEL.file(".test.js")) == PARCEL.tests()

    folder.write(PARCEL.app_file, PARCEL.app())
    window.find("Files have changed. Run the tests again.")
    window.wait_until_no_dialog()
    window.tap("3. Run")
    window.trust()
    window.find("Every test passed.")


def test_the_last_run_calls_nothing_green_that_is_stale_now(folder, open_window):
    Night(folder, only=["show-prices"]).run()
    window = open_window(stays_in_review=True)
    window.key("alt+3")
    window.find("green", "label", window.find("Features", "list"))
    assert not window.look(re.compile("changed since this run"))

    file = FEATURES["show-prices"].app_file
    folder.write(file, folder.read(file) + "// changed\n")
    window.find(re.compile("changed since this run"))
    window.find("stale", "label", window.find("Features", "list"))
    assert not window.look("green", "label")


def test_the_inspector_and_the_steps_fit_a_narrow_window(folder, open_window):
    Night(folder, only=["cart-total", "show-prices"]).run()
    window = open_window(inspector=True, checks_leaks=False)
    inspector = inspect(window, "Cart total")
    window.resize(700, 700)
    for title, last_button in ("Cart total", "Take Over…"), ("Show prices", "4. Fix"):
        window.key("ctrl+f")
        window.front_dialog("Find")
        window.type(f"{title}\n")
        window.wait_until_no_dialog()
        window.find(title, "label", inspector)
        box = window.until(lambda: window.button(last_button).box.width and inspector.box, "it")
        assert box.width >= 320 and box.x + box.width <= 700


def test_counts_lead_to_what_they_count(project, open_window):
    write_folder(project, "", *(feature(f"f{n}", f"Feature {n}", 300 * n) for n in range(8)),
                 feature("old", "Old one", -300, status="passed"))
    window = open_window(inspector=True)
    window.tap("1 stale", "list item")
    window.find(re.compile("^Old one"), within=window.find("List of Features"))
    assert not window.look(re.compile("^Feature 7"), within=window.find("List of Features"))
    window.tap("3 more", "list item")
    window.find(re.compile("^Feature 7"), within=window.find("List of Features"))


def test_a_problem_leads_to_its_feature(project, open_window):
    write_folder(project, "", feature("a", "Apples", 0),
                 feature("b", "Berries", 300, dependencies=["gone"]))
    window = open_window()
    window.tap("1 Problem", None)
    problems = window.find("Problems", "list")
    popover = problems
    while popover.parent.name != "1 Problem":
        popover = popover.parent
    row = window.find(re.compile("depends on “gone”"), "list item", problems)
    window.xdotool("mousemove", *locate(window, popover, row), "click", 1)
    window.wait_for_selection("Berries, pending")


def test_a_changed_app_spec_is_noticed(project, open_window):
    notice = "app_spec.md has changed since the features were planned"
    write_folder(project, "", feature("a", "Apples", 0))
    project.write(".tdad/planned-spec.md", "# Shop\n")
    project.write("app_spec.md", "# Shop\n")
    window = open_window()
    window.card("Apples, pending")
    project.write("app_spec.md", "# Shop\n\nAnd pears.\n")
    window.find(notice)
    assert window.button("Update the Plan…").has("sensitive")
    project.write("app_spec.md", "# Shop\n")
    window.wait_until_gone(notice)


def test_the_inspector_keeps_its_width_after_the_guide(project, open_window):
    write_folder(project, "", feature("a", "Apples", 0),
                 feature("b", "Berries", 300, dependencies=["gone"]))
    window = open_window(inspector=True)
    width = window.until(lambda: find_inspector(window).box.width, "the inspector's width")
    window.tap("Fix with Agent…")
    window.tap("Close Guide")
    window.wait_until_gone("Guide")
    window.catch_up()
    assert find_inspector(window).box.width == width
