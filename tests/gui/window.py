"""A running `tdad-desktop`, read through accessibility and driven by real input events."""

import os
import re
import subprocess
import time
from pathlib import Path

from gi.repository import GLib

from support.project import TDAD_DESKTOP
from support.waiting import PATIENCE, wait_for

SUPPRESSIONS = Path(__file__).with_name("lsan.supp")
SETTINGS = """[Settings]
gtk-enable-animations=false
gtk-font-name=Cantarell 11
gtk-double-click-time=1000
"""
ENVIRONMENT = {"GDK_BACKEND": "x11", "GSK_RENDERER": "cairo",
               "GDK_DEBUG": "gl-disable", "GDK_DISABLE": "gl",  # older and newer GTK
               "GSETTINGS_BACKEND": "keyfile", "GIO_USE_VFS": "local", "ADW_DISABLE_PORTAL": "1"}

# Without a compositor, GTK draws a border of this width outside a window's own coordinates.
BORDER = 5
FRAME_SECONDS = 0.02


def write_state(env, inspector):
    """What the last window would have left. A test that has no use for the inspector hides it."""
    file = Path(env["HOME"], ".config/glib-2.0/settings/keyfile")
    if not file.exists():
        file.parent.mkdir(parents=True)
        file.write_text(f"[app/tdad/Desktop]\ninspector-visible={str(inspector).lower()}\n")
    return file


class Window:
    def __init__(self, screen, bus, env, log, *args, inspector=False):
        write_state(env, inspector)
        settings = Path(env["HOME"], ".config/gtk-4.0/settings.ini")
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(SETTINGS)
        env = env | ENVIRONMENT | screen.addresses
        env["LSAN_OPTIONS"] = f"suppressions='{SUPPRESSIONS}':print_suppressions=0"
        # Recording whole stacks for GTK's many allocations would take most of the tests' time.
        if os.environ.get("TDAD_WHOLE_STACKS"):
            env["ASAN_OPTIONS"] = f"{env.get('ASAN_OPTIONS', '')}:fast_unwind_on_malloc=0"
        self.screen, self.bus, self.log = screen, bus, log
        self.has_crashed = False
        self.point_away()
        with log.open("w") as output:
            self.process = subprocess.Popen([TDAD_DESKTOP, *args], env=env, stdout=output,
                                            stderr=output, stdin=subprocess.DEVNULL)

    def wait_until_shown(self):
        self.application = self.until(lambda: self.bus.application(self.process.pid), "the program")
        self.id = self.until(self._active_window, "the window")
        self._canvas = None

    def _active_window(self):
        return self.screen.run("xdotool", "getactivewindow", check=False).strip()

    def until(self, condition, what):
        """Like wait_for, but tries again when widgets change under it, and notices a crash."""
        def attempt():
            assert self.process.poll() is None, f"the window ended\n{self.log.read_text()}"
            start = time.monotonic()
            try:
                value = condition()
            except GLib.Error:
                value = None
            # Looking keeps the window busy, so it gets as long again for its own work.
            if not value:
                time.sleep(min(time.monotonic() - start, 0.5))
            return value
        return wait_for(attempt, what)

    # Reading

    def look_for_all(self, name, role=None, within=None):
        matches = name.search if isinstance(name, re.Pattern) else name.__eq__
        return (each for each in (within or self.application).search(matches)
                if role in (None, each.role))

    def look(self, name, role=None, within=None):
        """The widget with this name, or whose name this pattern is found in; else None."""
        return next(self.look_for_all(name, role, within), None)

    def find(self, name, role=None, within=None):
        return self.until(lambda: self.look(name, role, within), f"“{name}”")

    def wait_until_gone(self, name, role=None):
        self.until(lambda: not self.look(name, role), f"“{name}” to go")

    @property
    def canvas(self):
        # The button in the header bar has the same name.
        self._canvas = self._canvas or self.until(lambda: next(
            (each for each in self.application.search("Canvas".__eq__)
             if each.role not in ("toggle button", "button", "label")), None), "the canvas")
        return self._canvas

    def cards(self):
        return {card.name: card for card in self.canvas.children()}

    def card(self, name):
        return self.until(lambda: self.cards().get(name), f"the card “{name}”")

    def wait_for_cards(self, *names):
        self.until(lambda: set(self.cards()) == set(names), f"exactly the cards {names}")

    def wait_for_selection(self, name):
        self.until(lambda: self.card(name).has("selected"), f"“{name}” to be selected")

    def button(self, name):
        return self.find(name, "button")

    def dialog(self, title):
        return self.until(lambda: next((each for each in self.application.children()[1:]
                                        if each.name == title or self.look(title, within=each)),
                                       None),
                          f"the dialog “{title}”")

    def front_dialog(self, title):
        """Also waits until it is the window that gets the keys."""
        dialog = self.dialog(title)

        def is_in_front():
            # GTK 4.8 does not tell a screen reader which dialog is active.
            found = re.search(r"Geometry: (\d+)x(\d+)", self.screen.run(
                "xdotool", "getactivewindow", "getwindowgeometry", check=False))
            return found and all(0 <= int(outer) - inner <= 2 * BORDER
                                 for outer, inner in zip(found.groups(), dialog.box[2:]))
        self.until(is_in_front, f"“{title}” to be in front")
        return dialog

    def wait_until_no_dialog(self):
        self.until(lambda: len(self.application.children()) == 1
                   and self._active_window() == self.id, "the dialogs to close")

    def wait_for_dialogs(self, count):
        self.until(lambda: len(self.application.children()) == count + 1, f"{count} dialogs")

    def zoom(self):
        return int(self.find(re.compile(r"^\d+%$"), "label").name[:-1])

    # Driving

    def xdotool(self, *args):
        self.screen.run("xdotool", *args)

    def point_at(self, x, y):
        self.xdotool("mousemove", "--window", self.id, int(x) + BORDER, int(y) + BORDER)

    def point_away(self):
        """Off the window, since a tooltip would take a click that is meant for what it covers."""
        self.xdotool("mousemove", 0, 0)

    def catch_up(self):
        """Waits until the window has taken the input so far, and begun the frame for it."""
        for _ in range(3):
            self.until(self.application.children, "the window to answer")
            time.sleep(FRAME_SECONDS / 4)

    def click_here(self, button=1, times=1, holding=None):
        """GTK loses a click if the button is up again before it has dealt with the press."""
        before, after = (["keydown", holding], ["keyup", holding]) if holding else ([], [])
        for _ in range(times):
            self.xdotool(*before, "mousedown", button)
            self.catch_up()
            before = ["mouseup", button]
        self.xdotool(*before, *after)

    def place_of(self, widget):
        """Its box, once two more frames have left it there. A widget is known to a screen reader
        before it is laid out, and the canvas moves its cards a frame after it is resized."""
        def is_at_rest():
            box = widget.box
            for _ in range(2):
                time.sleep(FRAME_SECONDS)
                self.catch_up()
            # GTK 4.18 gives a card that is not laid out yet the size of its padding, with its
            # middle just left of the window.
            return box.width > 0 and box.x + box.width / 2 > 0 and widget.box == box and box
        return self.until(is_at_rest, "the widget's place")

    def click(self, widget, times=1):
        """Aims near the corner: GTK 4.8 reports a zoomed card's size as if it were not zoomed."""
        box = self.place_of(widget)
        self.point_at(box.x + min(box.width / 2, 30), box.y + min(box.height / 2, 20))
        self.click_here(times=times)

    def tap(self, name, role="button", within=None):
        """Clicks the middle of a widget of the active window, once it is enabled and at rest."""
        def find_place():
            # Preferences has its tabs in three sizes, of which one is laid out.
            widget = next((each for each in self.look_for_all(name, role, within)
                           if role != "tab" or each.box.width > 0), None)
            box = widget and widget.has("sensitive") and widget.box
            if not box or box.width == 0:
                return None
            # Time for a frame, in which it would move if it were still being laid out.
            time.sleep(FRAME_SECONDS)
            return widget.box == box and box
        self.point_away()
        box = self.until(find_place, f"“{name}” to be clickable")
        self.xdotool("mousemove", "--window", self._active_window(),
                     box.x + box.width // 2 + BORDER, box.y + box.height // 2 + BORDER)
        self.click_here()

    def pick(self, name):
        """Chooses an item of the open menu with the arrow keys."""
        items = self.until(lambda: self.look(name, "menu item")
                           or self.look(name, "menu item radio"), f"“{name}”")
        while items.role != "menu":
            items = items.parent
        visited = set()
        # A submenu's heading has the name of the item that opens it.
        while not any(each.has("focused") for each in self.look_for_all(name, None, items)):
            before = self._focused_path(items)
            assert before not in visited, f"the keys never reach “{name}”"
            visited.add(before)
            self.key("Down")
            self.until(lambda: self._focused_path(items) != before, "the next item")
        self.key("Return")

    def _focused_path(self, within):
        return next((each.path for each in within.walk() if each.has("focused")), None)

    def fill(self, name, text, within=None, role="text box"):
        """Replaces a field's text by typing."""
        self.tap(name, role, within)
        self.key("ctrl+a", "BackSpace")
        self.type(text)

    def copy_until(self, keys, condition):
        """Reads what has no text for a screen reader on GTK 4.8: a terminal, or an entry row."""
        self.until(lambda: self.key(*keys) or condition(self.screen.clipboard()), "the copy")

    def wait_for_entry(self, name, text, within=None):
        self.tap(name, "text box", within)
        self.copy_until(["ctrl+a", "ctrl+c"], text.__eq__)

    def wait_for_text(self, name, part, within=None):
        self.until(lambda: part in self.find(name, "text box", within).text,
                   f"“{part}” in “{name}”")

    def press(self, name, within=None):
        """Activates a button, as a screen reader would."""
        button = self.find(name, "button", within)
        self.until(lambda: button.has("sensitive"), f"“{name}” to be enabled")
        button.activate()

    def key(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        # xdotool would press Linefeed, which no entry takes for Enter.
        self.xdotool("type", text.replace("\n", "\r"))

    def drag(self, start, end, key=None):
        """Presses the key before it lets go."""
        self.point_at(*start)
        self.xdotool("mousedown", 1)
        self.point_at((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.point_at(*end)
        self.catch_up()
        self.xdotool(*(["key", key] if key else []), "mouseup", 1)

    def resize(self, width, height):
        self.xdotool("windowmove", self.id, 20, 20, "windowsize", "--sync", self.id, width, height)

    def screenshot(self, path):
        self.screen.run("import", "-window", self._active_window(), path)
        self.screen.run("mogrify", "-shave", f"{BORDER}x{BORDER}", "+repage", "-strip", path)

    # What people do

    def open_folder(self, name):
        self.click(self.card(name), times=2)
        self.until(lambda: name not in self.cards(), f"“{name}” to open")

    def select(self, name):
        self.click(self.card(name))
        self.wait_for_selection(name)

    def trust(self):
        self.press("Trust and Run", self.dialog("Trust and Run"))
        self.wait_until_no_dialog()

    def start_autopilot(self, scope="Whole Project"):
        self.press("Auto-Pilot")
        dialog = self.dialog("Start Auto-Pilot")
        self.choose(scope, dialog)
        self.press("Start", dialog)
        self.trust()

    def choose(self, title, dialog):
        """Clicks a row of a dialog, and waits for its radio button."""
        row = self.find(title, "list item", dialog)
        window = self.until(lambda: self._active_window() != self.id and self._active_window(),
                            "the dialog to be shown")
        box = self.place_of(row)
        self.xdotool("mousemove", "--window", window, box.x + box.width // 2,
                     box.y + box.height // 2)
        self.click_here()
        self.until(lambda: any(each.has("checked") for each in row.walk()), f"“{title}” chosen")

    def choose_first_file(self):
        """The file chooser selects it once it has listed the folder. Never type a name there: that
        opens completions, on which GTK 4.8 sometimes fails an assertion."""
        dialog = self.front_dialog("Open")
        button = self.find("Open", "button", dialog)
        self.until(lambda: all(each.path != dialog.path for each in self.application.children())
                   or button.activate(), "the file to be chosen")

    def confirm(self, title, verb):
        self.press(verb, self.dialog(title))

    def wait_for_exit(self):
        """A leak, a warning or a crash on the way out fails the test."""
        try:
            code = self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        assert code == 0, f"the window exited {code}\n{self.log.read_text()}"

    def crash(self):
        self.process.kill()
        self.process.wait()
        self.has_crashed = True

    def quit(self):
        if self.has_crashed:
            return
        self.process.terminate()
        self.wait_for_exit()
