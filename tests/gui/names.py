"""Holds every test of the window to this: a screen reader can name each control."""

from gui.window import Window

# The file chooser and About are GTK's and libadwaita's.
NOT_OURS = ("Open", "TDAD")


class NamedWindow(Window):
    """Checks each dialog that a test waits for, and all that shows when the test ends."""

    def check_names(self, only=None):
        unnamed = []

        def is_all_named():
            unnamed[:] = [way for window in self.application.children()
                          if only in (None, window.path) for way in window.list_unnamed()]
            return not unnamed
        try:
            self.until(is_all_named, "every control to have a name")
        except AssertionError as error:
            raise AssertionError("\n".join([str(error), *unnamed])) from None

    def wait_until_shown(self):
        super().wait_until_shown()
        self.checked = set()

    def dialog(self, title):
        dialog = super().dialog(title)
        if title not in NOT_OURS and title not in self.checked:
            self.checked.add(title)
            self.check_names(dialog.path)
        return dialog

    def quit(self):
        try:
            if self.process.poll() is None:
                self.check_names()
        finally:
            super().quit()
