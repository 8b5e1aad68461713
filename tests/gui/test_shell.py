"""What is around the views: the header bar, the command palette, Help and the style."""

import html
import re
from pathlib import Path

import pytest

from gui.graphs import feature, write_folder
from gui.test_agents import start_elsewhere
from support.engine import wait_for_end
from support.waiting import wait_for


def use_palette(window, text):
    window.key("ctrl+k")
    dialog = window.front_dialog("Command Palette")
    window.type(text)
    return dialog


def test_the_palette_offers_what_can_be_done_now(project, open_window):
    write_folder(project, "", feature("home", "Home"), feature("zoo", "Zoo <b>&"))
    window = open_window()
    window.card("Home, pending")

    dialog = use_palette(window, "zoo")
    window.find("Zoom in", "list item", dialog)
    window.find("Zoo <b>&", "list item", dialog)
    window.key("ctrl+a")
    window.type("rename")
    window.find("Nothing Found", within=dialog)
    window.key("ctrl+a")
    window.type("home\n")
    window.wait_for_selection("Home, pending")
    window.wait_until_no_dialog()

    use_palette(window, "rename\n")
    window.front_dialog("Rename")
    window.key("Escape")
    window.wait_until_no_dialog()

    use_palette(window, "search this\n")
    window.front_dialog("Find")
    window.key("Escape")
    window.wait_until_no_dialog()

    use_palette(window, "go ins\n")
    window.find("No History Yet")
    window.wait_until_no_dialog()
    dialog = use_palette(window, "zoo")
    window.wait_until_gone("Go to Canvas")
    assert not window.look("Zoom in", within=dialog)
    window.key("Escape")
    window.wait_until_no_dialog()

    window.key("alt+shift+s")
    window.find("Spec file")
    window.key("alt+shift+h")
    window.find(re.compile("^Nothing has happened yet"))


def test_help_and_the_style_from_the_welcome_page(folder, open_window):
    def brightness():
        shot = Path(folder.env["HOME"], "shot.png")
        window.screenshot(shot)
        return float(window.screen.run("identify", "-format", "%[fx:mean]", shot))

    window = open_window(with_folder=False)
    window.tap("Main Menu")
    window.pick("Style")
    window.pick("Dark")
    window.until(lambda: brightness() < 0.4, "a dark window")
    window.key("ctrl+q")
    window.wait_for_exit()

    window = open_window(with_folder=False)
    window.find("Main Menu")
    window.until(lambda: 0.05 < brightness() < 0.4, "a dark window again")
    window.key("F1")
    dialog = window.front_dialog("Help")
    window.find("From an idea", "label", dialog)
    window.type("SUBREAPER\n")
    found = window.find(re.compile("is a subreaper"), "label", dialog)
    window.until(lambda: 0 < found.box.y < dialog.box.height / 2, "the page to scroll to it")
    window.tap("Back")
    window.find("From an idea", "label", dialog)


def test_a_narrow_window_has_its_views_at_the_bottom(project, open_window):
    project.git("init", "-b", "tea/<b>")
    write_folder(project, "", feature("home", "Home"))
    window = open_window(inspector=True)
    branch_width = window.until(lambda: window.find("tea/<b>", "label").box.width, "the branch")
    window.until(lambda: window.button("Insights").box.y < 40, "the views in the header bar")

    window.resize(700, 600)
    window.until(lambda: window.button("Insights").box.y > 500, "the views at the bottom")
    assert window.application.children()[0].box.width <= 700
    window.until(lambda: window.find("tea/<b>", "label").box.width == branch_width, "the branch")
    window.tap("Insights")
    window.find("No History Yet")

    window.resize(1200, 700)
    window.until(lambda: window.button("Insights").box.y < 40, "the views in the header bar")


@pytest.mark.slow
def test_a_german_window_stays_narrow_during_a_run(folder, open_window, tmp_path):
    agent, engine = start_elsewhere(folder, ["apples", "berries"], jobs=1)
    agent.release("apples-tests")
    agent.wait_until_held("berries-tests")
    wait_for(lambda: folder.read("src/apples.js").count("a + b"), "apples to land")
    folder.write("src/apples.js", folder.read("src/apples.js") + "// changed\n")
    folder.speak_german(tmp_path)
    window = open_window(inspector=True, stays_in_review=True)
    window.find("1 veraltet", "list item")
    window.find("Warteschlange von Auto-Pilot")

    window.xdotool("windowsize", window.id, 700, 700)
    window.until(lambda: window.button("Auswertung").box.y > 500, "the views at the bottom")
    for key, sign in [("alt+2", "^Alle"), ("alt+3", "^Dieser Lauf"), ("alt+4", "^Übernommen"),
                      ("alt+5", "^Regressionen"), ("alt+1", "^apples, ")]:
        window.key(key)
        window.find(re.compile(sign))
        window.catch_up()
        assert window.application.children()[0].box.width <= 700, key
    window.key("alt+2")
    window.tap(re.compile("^apples, "), None)
    window.key("ctrl+a")
    count = window.find("2 ausgewählt", "label")
    window.until(lambda: count.box.width > 80, "room for the count")
    assert window.application.children()[0].box.width <= 700
    folder.tdad("stop")
    wait_for_end(engine)
    window.button("1 veraltetes testen")


def test_the_list_of_keys_fits_a_small_screen_in_german(project, open_window, tmp_path):
    project.speak_german(tmp_path)
    window = open_window()
    window.key("ctrl+question")
    dialog = window.until(lambda: window.application.children()[1:], "the list of keys")[0]
    window.find("Vergrößern", "list item", dialog)
    assert dialog.box.width <= 700 and dialog.box.height <= 700
    window.front_dialog(dialog.name)
    window.type("verkleinern")
    window.wait_until_gone("Vergrößern", "list item")
    window.find("Verkleinern", "list item", dialog)
    window.key("Escape")
    window.wait_until_no_dialog()


def test_the_list_of_keys_has_every_key_of_the_views():
    """A binding is listed by its action, or by its key in a row that has no action."""
    root = Path(__file__).parents[2]
    rows = re.findall(r'\), "([^"]+)",\s+(?:"([^":(]+)[^"]*"|NULL) }',
                      (root / "src/ui/help/tdad-commands.c").read_text())
    listed = {action for _, action in rows} | {
        key for keys, action in rows if not action for key in keys.split()}

    bindings = []
    for file in (root / "resources/ui").glob("*.ui"):
        bindings += re.findall(r'"trigger">([^<]+)<.*\n.*action\(([^)]+)\)', file.read_text())
    for file in ["canvas/tdad-canvas-shortcuts.c", "diff/tdad-diff-view.c"]:
        bindings += re.findall(r'{ "([^"]+)", "(\w+\.[\w-]+)" }',
                               (root / "src/ui" / file).read_text())
    assert len(bindings) > 50
    assert [(keys, action) for keys, action in bindings
            if not listed & {action, *html.unescape(keys).split("|")}
            and not action.startswith(("dialog.", "find."))] == []
