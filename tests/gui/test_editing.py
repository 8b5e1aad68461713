import re

import pytest

from gui.board import Board
from gui.graphs import WORKFLOWS, feature, subfolder, write_folder


@pytest.fixture
def shop(folder):
    write_folder(folder, "", feature("home", "Home", 0), feature("cart", "Cart", 360),
                 subfolder("auth", "Auth", 0, 200))
    write_folder(folder, "auth", feature("login", "Log in", 0, description="With a café card"))
    return folder


def test_add_rename_delete_and_undo(folder, open_window):
    write_folder(folder, "")
    window = open_window()
    board = Board(window, folder)
    files = folder.root / WORKFLOWS / "root/sign-in"

    window.tap("Add a Feature…")
    board.finish("New Feature", "Sign in")
    board.wait_for_selection("Sign in")
    assert {file.name for file in files.iterdir()} == {
        "sign-in.feature", "sign-in.test.js", "sign-in.action.js"}

    window.key("F2")
    board.finish("Rename Feature", "Enter <b>")
    board.wait_for_titles("Enter <b>")
    assert "Feature: Enter <b>" in (files / "sign-in.feature").read_text()

    window.key("ctrl+shift+n")
    board.finish("New Folder", "Orders")
    board.wait_for_selection("Orders")
    window.key("ctrl+z", "ctrl+z")
    board.wait_for_titles("Sign in")
    window.key("ctrl+shift+z", "ctrl+shift+z")
    board.wait_for_titles("Enter <b>", "Orders")

    (files / "notes.md").write_text("mine")
    window.key("ctrl+a", "Delete")
    window.find("No Features Yet")
    trash = folder.env["HOME"] + "/.local/share/Trash/files/sign-in/notes.md"
    assert not files.exists() and open(trash).read() == "mine"
    window.tap("Undo", within=window.find("Deleted 2 cards", "label").parent.parent)
    board.wait_for_titles("Enter <b>", "Orders")
    assert (files / "notes.md").read_text() == "mine"

    # Someone else's edit is never undone along with ours.
    folder.tdad("add", "Theirs")
    window.card("Theirs, pending")
    window.key("ctrl+z")
    board.expect_refusal("Cannot Undo", re.compile("has been changed since"))
    assert set(board.nodes()) == {"sign-in", "orders", "theirs"}


def test_connections(shop, open_window):
    window = open_window()
    board = Board(window, shop)
    board.collapse_all("Home", "Cart", "Auth")
    board.wait_for_detail("Cart", "Ready to build")

    window.drag(board.handle("Home"), board.middle("Cart"))
    board.wait_for_needs("cart", "home")
    board.wait_for_detail("Cart", "Needs Home")
    board.wait_for_detail("Cart", "Ready to build", is_there=False)

    window.drag(board.handle("Cart"), board.middle("Home"))
    board.expect_refusal("Cannot Add the Prerequisite", re.compile("cycle: .*home → cart"))

    board.click(board.middle("Home", 180))
    board.wait_for_selection()
    window.key("Delete")
    board.wait_for_needs("cart")
    board.wait_for_detail("Cart", "Needs Home", is_there=False)

    # As a screen reader does it, and then with the menu key.
    window.press("Connect from Home")
    board.finish("Connect", "cart")
    board.wait_for_detail("Cart", "Needs Home")
    board.select("Cart")
    window.key("Menu")
    board.choose("Remove Prerequisite", "q")
    window.pick("Home")
    board.wait_for_needs("cart")

    # A connection that ends on bare canvas makes a feature there.
    window.drag(board.handle("Auth"), board.middle("Cart", -120, 200))
    board.finish("New Feature", "Profile")
    board.wait_for_selection("Profile")
    board.wait_for_needs("profile", "auth")
    assert board.position("profile") == (360, 200)


def test_ghosts_and_search(shop, open_window):
    window = open_window()
    board = Board(window, shop)
    board.collapse_all("Home", "Cart", "Auth")

    window.key("ctrl+f")
    board.finish("Find", "CAFE")
    board.wait_for_selection("Log in")
    window.open_folder("Auth, pending")
    board.select("Log in")

    window.key("ctrl+l")
    board.finish("Add Prerequisite", "home")
    board.wait_for_needs("login", "root/home", folder="auth")
    board.wait_for_detail("Home", f"In {shop.root.name}")

    window.drag(board.middle("Home"), board.middle("Home", 0, 100))
    window.until(lambda: board.workflow("auth").get("ghostPositions") == {
        "root/home": {"x": -320, "y": 100}}, "the ghost's place to be stored")
    board.click(board.middle("Home"), times=2)
    board.wait_for_titles("Home", "Cart", "Auth", "Log in")
    board.wait_for_selection("Home")

    window.key("Down", "Return", "Left", "Left")
    board.wait_for_titles("Home", "Log in")
    board.wait_for_selection("Home")
    window.key("Delete")
    board.wait_for_titles("Log in")
    assert "home" in board.nodes()


def test_moving_cards(shop, open_window):
    window = open_window()
    board = Board(window, shop)
    board.collapse_all("Home", "Cart", "Auth")

    window.drag(board.middle("Home"), board.middle("Home", 0, -100), key="Escape")
    window.drag(board.middle("Cart"), board.middle("Cart", 43, 98))
    board.wait_for_position("cart", 400, 100)
    assert board.position("home") == (0, 0)
    window.key("shift+Up")
    board.wait_for_position("cart", 400, 80)

    # Dropped on another feature, a card goes beside it.
    window.drag(board.middle("Cart"), board.middle("Home", 100))
    window.until(lambda: board.position("cart") != (400, 80), "the card to move")
    x, y = board.position("cart")
    assert (abs(x) >= 240 or abs(y) >= 120) and board.position("home") == (0, 0)
    window.key("ctrl+z")
    board.wait_for_position("cart", 400, 80)
    window.until(lambda: board.corner("Cart")[0] == board.corner("Home")[0] + 400, "it to be back")

    window.key("Escape")
    window.xdotool("keydown", "shift")
    window.drag(board.middle("Home", -150, -80), board.middle("Cart", 0, -20))
    window.xdotool("keyup", "shift")
    board.wait_for_selection("Home", "Cart")
    window.drag(board.middle("Home"), board.middle("Home", 0, -40))
    board.wait_for_position("cart", 400, 40)
    board.click(board.middle("Home"), holding="ctrl")
    board.wait_for_selection("Cart")
    window.key("ctrl+shift+Left")
    board.wait_for_selection("Home", "Cart")
    board.select("Cart")

    window.drag(board.middle("Cart"), board.middle("Auth"))
    board.wait_for_titles("Home", "Auth")
    board.click(board.middle("Home"), button=3)
    board.choose("Move to Folder…", "m")
    board.finish("Move to Folder", "auth")
    board.wait_for_titles("Auth")
    assert list(board.nodes("auth")) == ["login", "cart", "home"]
    window.key("ctrl+z", "ctrl+z")
    board.wait_for_titles("Home", "Cart", "Auth")


def test_tight_positions_stay_where_they_show(folder, open_window):
    write_folder(folder, "", feature("a", "A", 0), feature("b", "B", 200), feature("c", "C", 400))
    window = open_window()
    board = Board(window, folder)
    before = {title: board.corner(title) for title in "ABC"}

    window.drag(board.middle("B"), board.middle("B", -40, 0))
    board.wait_for_position("b", 260, 0)
    window.until(lambda: board.corner("B")[0] == before["B"][0] - 40, "B to have moved")
    folder.tdad("add", "D")
    window.card("D, pending")
    assert (board.corner("A"), board.corner("C")) == (before["A"], before["C"])


def test_arranging(folder, open_window):
    write_folder(folder, "", feature("c", "C", dependencies=["a", "b"]), feature("a", "A"),
                 feature("b", "B"))
    window = open_window()
    board = Board(window, folder)

    # Graphviz centres a card on those that it needs, which plain columns do not.
    window.until(lambda: board.corner("A")[1] + board.corner("B")[1] == 2 * board.corner("C")[1],
                 "the cards to be arranged")
    assert board.position("c") == (None, None)

    window.key("ctrl+shift+l")
    window.until(lambda: board.position("c")[0], "the arrangement to be stored")
    assert board.position("c")[0] == board.position("a")[0] + 320
    window.key("ctrl+z")
    board.wait_for_position("c", None, None)
