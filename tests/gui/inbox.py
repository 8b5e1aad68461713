"""The Review view, driven by keys."""

import re


class Inbox:
    def __init__(self, window):
        self.window = window
        self.list = window.find("Inbox", "list")
        self.view = window.find("Review", "group")

    def rows(self):
        """Each as its title, its section and its summary."""
        return [tuple((row.name + ", ").split(", ", 2)) for row in self.list.children()]

    def titles(self, section):
        return {row[0] for row in self.rows() if row[1:2] == (section,)}

    def wait_for(self, section, *titles):
        self.window.until(lambda: self.titles(section) == set(titles), f"{titles} in “{section}”")

    def shown(self):
        return next((each.name for each in self.view.search(lambda name: True)
                     if each.role == "heading"), None)

    def go_to(self, title):
        """With J and K, from wherever the selection is."""
        def places():
            rows = self.list.children()
            wanted = [row.name.startswith(f"{title},") for row in rows]
            selected = [row.has("selected") for row in rows]
            return True in wanted and (wanted.index(True),
                                       selected.index(True) if True in selected else -1)
        while (found := self.window.until(places, f"the row of “{title}”"))[0] != found[1]:
            self.window.key("j" if found[0] > found[1] else "k")
            self.window.until(lambda: places() != found, "the selection to move")
        self.wait_until_shown(title)

    def wait_until_shown(self, title):
        self.window.until(lambda: self.shown() == title, f"the page of “{title}”")

    def read(self, *texts):
        for text in texts:
            self.window.find(re.compile(re.escape(text)), within=self.view)

    def choose(self, key, note=""):
        """A key chooses the answer, and Enter gives it."""
        self.window.key(key)
        self.window.type(f"{note}\n")

    def answer(self, key, outcome, note=""):
        title = self.shown()
        self.choose(key, note)
        self.window.find(re.compile(f"^{re.escape(title)}: .*{re.escape(outcome)}"),
                         within=self.view)

    def comment(self, code, text):
        """On the line that has this code. The keys must be with the list or the change."""
        self.window.key("ctrl+f")
        self.window.type(code)
        self.window.find(re.compile(r"^1 of \d$"), within=self.view)
        self.window.key("Escape", "c")
        self.window.type(text)
        self.window.key("ctrl+Return")
