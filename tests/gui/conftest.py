import pytest

from gui.accessible import Bus
from gui.desktop import Desktop
from gui.names import NamedWindow
from gui.screen import Screen
from support.waiting import wait_for


@pytest.fixture(scope="session")
def screen(tmp_path_factory):
    """One for each pytest process, so that parallel tests share no pointer or clipboard."""
    screen = Screen(tmp_path_factory.mktemp("screen"))
    try:
        screen.start()
        yield screen
    finally:
        screen.close()


@pytest.fixture(scope="session")
def bus(screen):
    bus = Bus(screen.bus)
    wait_for(bus.has_registry, "the accessibility registry")
    return bus


def leave_review(window):
    """A window opens on Review if a feature needs the user, and most tests are about the canvas."""
    window.find("Canvas", "button")
    if window.look("Review", "group"):
        window.key("alt+1")
        window.catch_up()


@pytest.fixture
def open_window(screen, bus, folder, tmp_path):
    """Opens a window on the test's project, or on nothing. It must quit cleanly afterwards."""
    windows = []

    def open_window(*, with_folder=True, inspector=False, checks_leaks=True,
                    stays_in_review=False, opens_chooser=False):
        if opens_chooser:
            # On a busy machine, GTK 4.8's file chooser warns of a button that it has not laid out.
            folder.env["G_DEBUG"] = "fatal-criticals"
        if not checks_leaks:
            # For GTK's file chooser and VTE's clipboard, whose own leaks short stacks cannot name.
            folder.env["ASAN_OPTIONS"] = f"{folder.env.get('ASAN_OPTIONS', '')}:detect_leaks=0"
        args = [folder.root] if with_folder else []
        windows.append(NamedWindow(screen, bus, folder.env, tmp_path / "window.log", *args,
                                   inspector=inspector))
        windows[-1].wait_until_shown()
        if with_folder and not stays_in_review and (folder.root / ".tdad/state/tdad.db").exists():
            leave_review(windows[-1])
        return windows[-1]

    yield open_window
    for window in windows:
        window.quit()


@pytest.fixture
def desktop(screen):
    desktop = Desktop(screen)
    yield desktop
    desktop.close()
