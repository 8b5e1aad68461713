"""The Features view: its list, board, filter and actions, by real pointer and keys."""

import re

import pytest

from gui.graphs import feature, subfolder, write_folder
from support.builder import Builder
from support.night import Night
from support.site import commit_all

LIST = "List of Features"


class Features:
    def __init__(self, window):
        self.window = window
        window.key("alt+2")
        window.find("Filter")

    def rows(self, name=LIST):
        """By title. A column of the board is named too."""
        holder = next((each for each in self.window.look_for_all(name)
                       if each.role not in ("label", "toggle button", "button")), None)
        if holder and name == LIST:
            holder = holder.children()[-1]
        return {row.name.rsplit(", ", 1)[0]: row for row in holder.children()} if holder else {}

    def row(self, title, name=LIST):
        return self.window.until(lambda: self.rows(name).get(title), f"“{title}” in “{name}”")

    def expect(self, *titles, name=LIST):
        self.window.until(lambda: tuple(self.rows(name)) == titles, f"{titles} in “{name}”")

    def expect_selected(self, *titles, name=LIST):
        self.window.until(lambda: titles == tuple(
            title for title, row in self.rows(name).items() if row.has("selected")),
            f"{titles} to be selected")

    def expect_focus(self, title, name=LIST):
        self.window.until(lambda: self.row(title, name).has("focused"), f"the focus on “{title}”")

    def click(self, title, name=LIST, **how):
        self.click_on(self.row(title, name), **how)

    def click_on(self, widget, **how):
        self.window.point_away()
        box = self.window.place_of(widget)
        self.window.point_at(box.x + min(box.width / 2, 90), box.y + box.height / 2)
        self.window.click_here(**how)

    def chip(self, name):
        self.click_on(self.window.find(name))

    def headings(self):
        header = self.window.find(LIST).children()[0]
        return [each.name for each in header.walk() if each.role == "label"]


@pytest.fixture
def shop(folder):
    write_folder(folder, "", feature("home", "Home", status="passed"), subfolder("cart", "Cart"),
                 subfolder("auth", "Accounts"))
    write_folder(folder, "cart", feature("total", "Total <b>", status="failed"),
                 feature("pay", "Pay", dependencies=["total"], description="By card or in cash."))
    write_folder(folder, "auth", feature("login", "Log in"), feature("cafe", "Café pass"))
    return folder


def keys_of(project):
    return sorted(each["key"] for each in project.status()["features"])


def test_filtering_and_sorting(shop, open_window):
    window = open_window()
    view = Features(window)
    view.expect("Total <b>", "Home", "Log in", "Café pass", "Pay")
    assert view.row("Pay").name == "Pay, Pending"
    assert view.row("Pay").description == "Folder: Cart; Waits For: Total <b>"

    view.chip("Pending: 3")
    view.expect("Log in", "Café pass", "Pay")
    window.type("cash")
    view.expect("Pay")
    window.find("Red: 0")
    view.chip("Pending: 1")
    window.copy_until(["ctrl+f", "ctrl+c"], "cash ".__eq__)
    window.type("is:purple")
    window.find(re.compile("^No state is called “purple”"))
    window.tap("Show All Features")
    window.key("ctrl+f")
    window.type("in:accounts -cafe\n")
    view.expect("Log in")
    view.expect_selected("Log in")
    window.key("Escape", "Escape")
    view.expect("Total <b>", "Home", "Log in", "Café pass", "Pay")

    assert view.headings() == ["Feature", "State", "Folder", "Waits For"]
    view.click_on(window.find("Feature", "label", window.find(LIST)))
    view.expect("Café pass", "Home", "Log in", "Pay", "Total <b>")
    window.key("ctrl+a")
    window.find("5 selected")
    view.click_on(window.find("Sort"))
    window.find("Reverse Order")
    window.key("r")
    view.expect("Total <b>", "Pay", "Log in", "Home", "Café pass")
    window.key("ctrl+b")
    view.expect("Log in", "Café pass", name="To Do")
    window.quit()
    window.has_crashed = True

    window = open_window(inspector=True)
    view = Features(window)
    view.expect("Pay", name="Waiting")
    view.click_on(window.find("List"))
    view.expect("Total <b>", "Pay", "Log in", "Home", "Café pass")

    window.key("alt+1", "ctrl+f")
    dialog = window.front_dialog("Find")
    window.type("red")
    window.until(lambda: [row.name for row in dialog.walk() if row.role == "list item"]
                 == ["Total <b>"], "the search to find the red feature")
    window.key("Return")
    window.wait_until_no_dialog()
    window.key("alt+2")
    view.expect_selected("Total <b>")


def test_editing_a_selection_across_folders(shop, open_window):
    window = open_window(inspector=True)
    window.resize(1300, 800)
    view = Features(window)
    before = keys_of(shop)

    view.click("Log in")
    window.wait_for_entry("Title", "Log in")
    view.click("Pay", holding="ctrl")
    window.find("2 selected")
    window.key("Delete")
    view.expect("Total <b>", "Home", "Café pass")
    assert keys_of(shop) == ["auth/cafe", "cart/total", "home"]
    window.key("ctrl+z")
    view.expect("Total <b>", "Home", "Log in", "Café pass", "Pay")
    assert keys_of(shop) == before

    # What the filter hides is no longer selected, and so is safe from Delete.
    view.click("Home")
    window.key("shift+Down", "shift+Down")
    view.expect_selected("Home", "Log in", "Café pass")
    view.chip("Ready: 3")
    view.expect("Total <b>", "Log in", "Café pass")
    view.chip("All: 5")
    view.expect("Total <b>", "Home", "Log in", "Café pass", "Pay")
    view.expect_selected("Log in", "Café pass")

    view.click("Home", holding="ctrl")
    window.find("3 selected")
    view.click("Log in", button=3)
    window.pick("Move to Folder…")
    dialog = window.front_dialog("Move to Folder")
    window.type("cart")
    window.until(lambda: [row.name for row in dialog.walk() if row.role == "list item"] == ["Cart"],
                 "only that folder")
    window.key("Return")
    window.until(lambda: all(row.description.startswith("Folder: Cart")
                             for row in view.rows().values()), "all to be in the cart")
    assert keys_of(shop) == ["cart/cafe", "cart/home", "cart/login", "cart/pay", "cart/total"]
    window.wait_until_no_dialog()

    view.click("Pay")
    window.key("shift+F10")
    window.pick("Show on Canvas")
    window.wait_for_selection("Pay, pending")


def test_a_new_status_leaves_the_user_where_they_are(folder, open_window):
    def write(*red):
        write_folder(folder, "", *(
            feature(f"f{n}", f"Item {n}", status="failed" if n in red else "pending")
            for n in range(400)))

    def find_place(title):
        """A row that is off the screen has the place of the list's top."""
        top = window.find(LIST).children()[-1].box.y
        return window.until(lambda: (y := view.row(title).box.y) > top and y, f"“{title}” to show")

    def wait_for_place(title, y):
        window.until(lambda: view.row(title).box.y == y, f"“{title}” to stay at {y}")

    write()
    window = open_window()
    view = Features(window)
    window.until(lambda: view.row("Item 1").box.y > view.row("Item 0").box.y, "the layout")
    window.key("End")
    view.expect_selected("Item 399")
    window.key(*["Up"] * 30)
    view.expect_selected("Item 369")

    write(399)
    window.find("Red: 1")
    view.expect_focus("Item 369")
    view.expect_selected("Item 369")
    write(399, 7)
    window.find("Red: 2")
    y = find_place("Item 375")
    write(399, 8, 9)
    window.find("Red: 3")
    wait_for_place("Item 375", y)

    # The selected feature leaves for the top. The list and the keys stay where they are.
    y = find_place("Item 375")
    write(399, 8, 9, 369)
    window.find("Red: 4")
    wait_for_place("Item 375", y)
    window.key("Down")
    view.expect_selected("Item 370")

    window.key("ctrl+b")
    view.expect_focus("Item 370", "To Do")
    window.key("Left")
    window.until(lambda: any(row.has("selected") for row in view.rows("Broken").values()),
                 "a broken feature to be selected")
    window.key("Right", "Home")
    view.expect_selected("Item 0", name="To Do")
    view.expect_selected(name="Broken")
    write(0, 8)
    view.expect("Item 0", "Item 8", name="Broken")
    view.expect_selected("Item 0", name="Broken")
    view.expect_focus("Item 0", "Broken")
    assert len(view.rows("To Do")) < 50


def test_running_a_selection(folder, open_window):
    builder = Builder(folder)
    for name in ("one", "two", "three"):
        builder.plan(name)
    commit_all(folder)
    window = open_window()
    view = Features(window)
    window.key("Down", "shift+Down")
    view.expect_selected("one", "two")
    window.tap("Run Tests")
    window.trust()
    window.find("Red: 2")
    assert folder.feature("lib/three")["state"] == "pending"

    view.click("two")
    view.click("three", holding="ctrl")
    window.until(lambda: window.button("Auto-Pilot…").has("sensitive"), "the run to end")
    window.key("ctrl+Return")
    dialog = window.dialog("Start Auto-Pilot")
    assert any(each.has("checked")
               for each in window.find("2 Features", "list item", dialog).walk())
    window.press("Start", dialog)
    window.until(lambda: window.look("Trust and Run") or window.look("Green: 2"), "the start")
    if window.look("Trust and Run"):
        window.trust()
    window.find("Green: 2")
    view.expect("one", "two", "three")
    view.expect_selected("two", "three")
    assert folder.feature("lib/one")["state"] == "red"


def test_retrying_after_a_night_in_a_narrow_window(folder, open_window):
    Night(folder, only=["track-parcel", "list-teas"]).run()
    window = open_window(stays_in_review=True)
    window.resize(1300, 800)
    view = Features(window)
    window.until(lambda: re.search(r"Waits For: Your help; Changed: .*; Cost: \$0\.\d\d$",
                                   view.row("Track parcel").description), "its time and cost")
    window.until(lambda: "Cost" in view.headings(), "a column for the cost")
    window.resize(700, 600)
    window.until(lambda: view.headings() == ["Feature", "State", "Folder", "Tests"],
                 "fewer columns")

    window.key("alt+5")
    window.tap("1 needs you")
    view.expect("Track parcel")
    window.key("ctrl+a", "ctrl+r")
    window.find("Needs you: 0")
    window.tap("Show All Features")
    assert view.row("Track parcel").name == "Track parcel, Unfinished"


def test_a_project_without_features(folder, open_window):
    write_folder(folder, "")
    window = open_window()
    window.key("alt+5")
    window.find(re.compile("^Plan a feature first"))
    window.key("alt+2")
    window.find("No Features Yet")
    write_folder(folder, "", feature("home", "Home"))
    window.find("Home, Pending")
