"""Folders that are expanded in place."""

import re

import pytest

from gui.board import Board
from gui.graphs import WORKFLOWS, feature, subfolder, write_folder

ALL = ("Auth", "Register", "Log in", "Shop", "Cart", "Home")


@pytest.fixture
def shop(folder):
    """Fits the window at 100%."""
    write_folder(folder, "", subfolder("auth", "Auth", 0), subfolder("shop", "Shop", 320),
                 feature("home", "Home", 0, 160))
    write_folder(folder, "auth", feature("register", "Register", 0),
                 feature("login", "Log in", 320, dependencies=["register"]))
    write_folder(folder, "shop", feature("cart", "Cart", 0, dependencies=["auth/login"]))
    return folder


@pytest.fixture
def board(shop, open_window):
    board = Board(open_window(), shop)
    board.wait_for_titles(*ALL)
    return board


def read_files(project):
    return {file: file.read_bytes() for file in (project.root / WORKFLOWS).rglob("*.json")}


def on_header(board, title, dx=150, dy=25):
    board.corner(title)
    box = board.window.card(f"{title}, pending").box
    return box.x + dx, box.y + dy


def brightness(board, title):
    """Of the darkest pixel in a card, which is one of its title."""
    x, y = board.corner(title)
    return float(board.window.screen.run(
        "import", "-window", board.window.id, "-crop", f"120x24+{x + 16}+{y + 14}", "-colorspace",
        "Gray", "-format", "%[fx:minima]", "info:"))


def test_expanding_and_collapsing(shop, open_window):
    files = read_files(shop)
    window = open_window()
    board = Board(window, shop)
    board.wait_for_titles(*ALL)
    board.wait_for_detail("Auth", "Expanded")
    board.wait_for_detail("Cart", "Shop;")
    assert board.corner("Cart")[0] > board.corner("Log in")[0] + 240
    assert board.corner("Home")[1] > board.corner("Register")[1] + 120

    before = on_header(board, "Auth", 0, 0)
    window.tap("Collapse Auth")
    board.wait_for_titles("Auth", "Shop", "Cart", "Home")
    assert board.corner("Auth") == pytest.approx(before, abs=2)
    assert board.corner("Home")[1] == board.corner("Auth")[1] + 160

    board.select("Auth")
    window.key("space")
    board.wait_for_titles(*ALL)
    window.key("Down")
    board.wait_for_selection("Register")
    # The selection goes to the folder that hides it.
    window.key("ctrl+shift+e")
    board.wait_for_titles("Auth", "Shop", "Home")
    board.wait_for_selection("Auth")
    window.tap("Expand Shop")
    board.wait_for_titles("Auth", "Shop", "Cart", "Home")

    window.quit()
    board = Board(open_window(), shop)
    board.wait_for_titles("Auth", "Shop", "Cart", "Home")
    board.window.key("ctrl+e")
    board.wait_for_titles(*ALL)
    assert read_files(shop) == files


def test_adding_and_connecting_across_frames(board):
    window = board.window
    window.drag(board.handle("Home"), board.middle("Cart"))
    board.wait_for_needs("cart", "auth/login", "root/home", folder="shop")
    window.drag(board.handle("Home"), on_header(board, "Shop"))
    board.wait_for_needs("shop", "home")
    board.wait_for_detail("Shop", "Needs Home")

    # The arrow into the frame stands for that link alone.
    window.key("Escape")
    board.click(on_header(board, "Shop"))
    board.wait_for_selection("Shop")
    window.key("Menu")
    board.choose("Remove Prerequisite", "q")
    window.pick("Home")
    board.wait_for_needs("shop")
    board.wait_for_needs("cart", "auth/login", "root/home", folder="shop")

    board.click(board.middle("Register", 0, 80), times=2)
    board.finish("New Feature", "Reset")
    board.wait_for_selection("Reset")
    assert board.position("reset", "auth") == (0, 160)
    window.key("ctrl+n")
    board.finish("New Feature", "Log out")
    board.wait_for_selection("Log out")
    assert board.position("log-out", "auth") == (320, 160)
    window.key("Delete")
    board.wait_for_titles(*ALL, "Reset")
    assert list(board.nodes("auth")) == ["register", "login", "reset"]


def test_moving_within_between_and_out_of_frames(board):
    window = board.window

    # The frame grows, and the card stays under the pointer.
    x, y = board.middle("Register")
    window.drag((x, y), (x - 60, y))
    board.wait_for_position("register", -60, 0, "auth")
    window.until(lambda: board.middle("Register") == (x - 60, y), "the card to stay")
    assert board.position("shop") == (320, 0)
    window.key("ctrl+z")
    window.until(lambda: board.middle("Register") == (x, y), "the card to be back")

    window.drag(board.middle("Home"), board.middle("Cart", 0, 90))
    board.wait_for_detail("Home", "Shop;")
    assert board.position("home", "shop") == (0, 160)
    board.wait_for_selection("Home")

    window.drag(board.middle("Home"), board.middle("Register", 0, 280))
    board.wait_for_detail("Home", "Shop;", is_there=False)
    assert board.position("home") == (40, 400)
    window.key("ctrl+z", "ctrl+z")
    window.until(lambda: "home" in board.nodes() and board.position("home") == (0, 160), "undo")


def test_a_selection_of_several_folders_moves_in_one_step(board):
    window = board.window
    board.select("Log in")
    board.click(board.middle("Cart"), holding="ctrl")
    board.wait_for_selection("Log in", "Cart")
    window.key("shift+Down")
    board.wait_for_position("login", 320, 20, "auth")
    board.wait_for_position("cart", 0, 20, "shop")
    window.key("ctrl+z")
    board.wait_for_position("login", 320, 0, "auth")
    board.wait_for_position("cart", 0, 0, "shop")

    window.until(lambda: board.corner("Log in")[1] == board.corner("Register")[1], "the undo")

    # A frame goes by its header, with its cards.
    window.key("Escape")
    x, y = board.corner("Cart")
    window.drag(on_header(board, "Shop"), on_header(board, "Shop", dy=125))
    board.wait_for_position("shop", 740, 100)
    window.until(lambda: board.corner("Cart") == (x, y + 100), "its card to follow")
    assert board.position("cart", "shop") == (0, 0)


def test_a_selection_shows_what_it_waits_for(board):
    window = board.window
    board.select("Cart")
    note = window.find("Not ready: waits for Log in", "label")
    window.until(lambda: brightness(board, "Home") > 0.5, "Home to be dimmed")
    assert brightness(board, "Register") < 0.3

    window.until(lambda: note.box.width > 0, "the note's place")
    board.click((note.box.x + note.box.width - 15, note.box.y + note.box.height / 2))
    board.wait_for_selection("Log in")
    window.find("Not ready: waits for Register", "label")
    assert brightness(board, "Cart") < 0.3

    write_folder(board.project, "auth", feature("register", "Register", 0, dependencies=["login"]),
                 feature("login", "Log in", 320, dependencies=["register"]))
    window.find(re.compile("^In a cycle with Register"), "label")
    board.wait_for_detail("Register", "In a cycle")
    board.wait_for_detail("Auth", "In a cycle")
    board.wait_for_detail("Cart", "In a cycle", is_there=False)

    window.key("Escape")
    window.until(lambda: brightness(board, "Home") < 0.3, "Home to be bright again")


def test_every_zoom_shows_titles(board):
    window = board.window
    board.select("Log in")

    def zoom_out(steps, percent):
        window.key(*["ctrl+minus"] * steps)
        window.until(lambda: window.zoom() == percent, f"{percent}%")

    zoom_out(5, 30)
    board.wait_for_titles(*ALL)
    window.key("Left")
    board.wait_for_selection("Register")
    window.select("Cart, pending")
    window.key("Escape")

    zoom_out(3, 10)
    window.until(lambda: "Auth, pending" in window.cards()
                 and "Register, pending" not in window.cards(), "only folders to have titles")

    # What was found is shown close enough to read.
    window.key("ctrl+f")
    board.finish("Find", "register")
    board.wait_for_selection("Register")
    window.until(lambda: window.zoom() == 65, "the view to come closer")


def test_new_cards_make_no_long_row(folder, open_window):
    write_folder(folder, "", *(feature(f"f{i}", f"F{i}", i * 320) for i in range(3)))
    window = open_window()
    board = Board(window, folder)
    board.select("F2")

    for title in "AB":
        window.key("ctrl+n")
        board.finish("New Feature", title)
        board.wait_for_selection(title)
    folder.tdad("add", "C")
    assert [board.position(id) for id in "abc"] == [(960, 0), (0, 160), (320, 160)]
