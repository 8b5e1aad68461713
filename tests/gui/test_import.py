"""The window notices other tools' plans, and offers what it cannot import to an agent."""

import re

from support.issues import Tracker
from support.plans import sample


def test_welcome_offers_the_plan_and_an_agent_plans_from_other_markdown(folder, open_window):
    folder.write("specs/001-tea/spec.md", sample("spec-kit.md"))
    folder.write(".kiro/specs/ratings/requirements.md", sample("kiro.md"))
    folder.write("docs/old.md", "# Coffee\n")
    folder.write("a <b>idea.md", "# Tea\n\nSell it by the gram.\n")

    window = open_window(checks_leaks=False, opens_chooser=True)
    window.find(re.compile(r"specs \(Spec Kit, 2 features\)"))
    assert not (folder.root / ".tdad").exists()
    window.press("Set Up")
    window.find(re.compile("Edge Cases"), within=window.dialog("Imported 3 features"))
    window.press("Close", window.dialog("Imported 3 features"))
    window.wait_until_no_dialog()
    window.key("ctrl+shift+e")
    window.wait_for_cards("Tea shop, pending", "Ratings, pending")

    window.tap("Main Menu")
    window.pick("Plan")
    window.pick("Import…")
    window.choose_first_file()
    window.find(re.compile("“a <b>idea.md” is in no format"))
    window.confirm("Plan from This File?", "Plan Features")
    window.wait_until_no_dialog()
    guide = window.find("Guide")
    window.find("a <b>idea.md", within=guide)
    window.tap("Copy Prompt", within=guide)
    window.until(lambda: "a <b>idea.md" in window.screen.clipboard(), "the prompt")
    assert "docs/old.md" not in window.screen.clipboard()


def test_issues_are_imported_by_number(project, open_window, request):
    tracker = Tracker(project)
    request.addfinalizer(tracker.close)
    for title in "Basket", "Pay", "Ship":
        tracker.open(title)

    window = open_window()
    window.tap("Main Menu")
    window.pick("Plan")
    window.pick("Import GitHub Issues…")
    window.find("Numbers or a label", within=window.front_dialog("Import"))
    window.type("#1, 3\n")
    window.wait_for_cards("Basket, pending", "Ship, pending")
