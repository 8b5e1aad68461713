import pytest

from gui.board import Board
from gui.graphs import feature, subfolder, write_folder


@pytest.fixture
def shop(folder):
    write_folder(folder, "", subfolder("auth", "Auth <b>&", 0), feature("home", "Home", 320))
    write_folder(folder, "auth", feature("register", "Register", 0),
                 feature("login", "Вход", 320, dependencies=["register"]),
                 subfolder("auth/sso", "Single sign-on", 320, 200))
    return folder


def test_folders_and_breadcrumbs(shop, open_window):
    window = open_window()
    Board(window, shop).collapse_all("Auth <b>&", "Home")
    assert "0 of 2 green" in window.card("Auth <b>&, pending").description

    window.open_folder("Auth <b>&, pending")
    window.wait_for_cards("Register, pending", "Вход, pending", "Single sign-on, pending")

    window.select("Register, pending")
    window.key("Right")
    window.wait_for_selection("Вход, pending")
    window.key("Down", "Return")
    window.find("No Features Yet")

    window.click(window.button("Auth <b>&"))
    window.wait_for_selection("Single sign-on, pending")
    window.key("alt+Up")
    window.wait_for_cards("Auth <b>&, pending", "Home, pending")
    window.wait_until_gone("Auth <b>&", "button")


def test_pan_and_zoom(shop, open_window):
    window = open_window()
    board = Board(window, shop)
    board.collapse_all("Auth <b>&", "Home")
    board.corner("Home")
    card = window.card("Home, pending")
    start = card.box

    def wait_for_shift(dx, dy):
        window.until(lambda: card.box[:2] == (start.x + dx, start.y + dy), f"a shift of {dx}, {dy}")

    window.drag((100, 150), (150, 180))
    wait_for_shift(50, 30)
    window.xdotool("click", 5)
    wait_for_shift(50, -30)
    window.key("ctrl+Right")
    wait_for_shift(-10, -30)

    # The corner under the pointer stays where it is.
    corner = card.box
    window.point_at(corner.x, corner.y)
    window.xdotool("keydown", "ctrl", "click", "--repeat", 2, 4, "keyup", "ctrl")
    window.until(lambda: window.zoom() == 132, "the zoom to grow")
    assert card.box[:2] == pytest.approx(corner[:2], abs=6)

    window.tap("Zoom Out")
    window.until(lambda: window.zoom() == 125, "the zoom to step down")
    window.key("ctrl+minus", "ctrl+minus")
    window.until(lambda: window.zoom() == 80, "the zoom to step down twice")
    window.tap("Fit to View")
    wait_for_shift(0, 0)


def test_a_large_folder(folder, open_window):
    write_folder(folder, "", *(feature(f"f{i}", f"Feature {i}") for i in range(400)))
    window = open_window()
    window.card("Feature 0, pending")

    boxes = [card.box for card in window.cards().values()]
    assert 10 < len(boxes) < 100
    assert len({box[:2] for box in boxes}) == len(boxes)

    window.drag((900, 400), (300, 400))
    window.until(lambda: "Feature 0, pending" not in window.cards(), "the first card to leave")
    assert 10 < len(window.cards()) < 100

    window.tap("Minimap", "image")

    # Until the next frame, a card that is used again is where it was.
    def find_place():
        above, box, below = (window.card(f"Feature {i}, pending").box for i in (209, 210, 211))
        return above.x == box.x == below.x and box.y - above.y == below.y - box.y > 0 and box
    place = window.until(find_place, "the middle of the folder")
    window.quit()
    window = open_window()
    window.until(lambda: window.card("Feature 210, pending").box == place, "the same view again")

    # From afar, some cards keep their titles.
    window.tap("Fit to View")
    window.until(lambda: window.zoom() < 20 and 20 < len(window.cards()) < 200, "a few titles")
    window.card("Feature 0, pending")
