"""The diff in Review. Its rows are read by their accessible names: `Added line 3: …`."""

import re


class Diff:
    def __init__(self, window):
        self.window = window
        self.list = window.find("Diff", "list")

    def names(self):
        """Of the rows in view, from the top."""
        rows = self.list.children()
        return [row.name for row in sorted(rows, key=lambda row: row.box.y)]

    def wait_for(self, *parts):
        """Rows that follow each other, each with its part."""
        pattern = re.compile("[^\0]*\0[^\0]*".join(map(re.escape, parts)))
        try:
            self.window.until(lambda: pattern.search("\0".join(self.names())), f"the rows {parts}")
        except AssertionError as error:
            raise AssertionError("\n".join([str(error), *self.names()])) from None

    def wait_until_gone(self, part):
        self.window.until(lambda: part not in "\0".join(self.names()), f"“{part}” to go")

    def row(self, part):
        return self.window.until(lambda: next(
            (row for row in self.list.children() if part in row.name), None), f"the row “{part}”")

    def wait_for_cursor(self, part):
        self.window.until(lambda: part in self.list.description, f"the cursor on “{part}”")

    def place(self, part, x):
        """A point in the row's first line. A negative `x` counts from its end."""
        box = self.window.until(lambda: self.row(part).box.width > 0 and self.row(part).box, part)
        return box.x + x % box.width, box.y + 8

    def click(self, part, x, **options):
        self.window.point_at(*self.place(part, x))
        self.window.click_here(**options)


def read_diff(window, *parts):
    """From the inspector's Changes page to Review, and back to the canvas."""
    window.tap("Show the Diff in Review")
    Diff(window).wait_for(*parts)
    window.key("alt+1")
    window.wait_until_gone("Diff", "list")
    window._canvas = None  # a view gets a new accessible each time that it is shown
