"""The canvas as a user works it. Places are in window coordinates, and right only at 100%."""

import json

from gui.graphs import WORKFLOWS

CARD_WIDTH, CARD_HEIGHT = 240, 120


class Board:
    def __init__(self, window, project):
        self.window, self.project = window, project

    # What is stored

    def workflow(self, folder=""):
        name = f"{folder}/{folder.split('/')[-1]}" if folder else "root"
        return json.loads((self.project.root / WORKFLOWS / f"{name}.workflow.json").read_text())

    def nodes(self, folder=""):
        return {node["id"]: node for node in self.workflow(folder)["nodes"]}

    def position(self, id, folder=""):
        position = self.nodes(folder)[id].get("position", {})
        return position.get("x"), position.get("y")

    def wait_for_position(self, id, x, y, folder=""):
        self.window.until(lambda: self.position(id, folder) == (x, y), f"{id} at {x}, {y}")

    def wait_for_needs(self, id, *needed, folder=""):
        self.window.until(lambda: self.nodes(folder)[id].get("dependencies", []) == list(needed),
                          f"{id} to need {needed}")

    # What shows

    def corner(self, title):
        """Waits until the card is at rest."""
        seen = [None]

        def look():
            seen.append(self.window.card(f"{title}, pending").box)
            return seen[-1].width > 0 and seen[-1] == seen[-2] and seen[-1]
        box = self.window.until(look, f"“{title}” to be in place")
        # GTK 4.8 gives the box inside the card's border and padding.
        return box.x - (CARD_WIDTH - box.width) // 2, box.y - (CARD_HEIGHT - box.height) // 2

    def middle(self, title, dx=0, dy=0):
        x, y = self.corner(title)
        return x + CARD_WIDTH // 2 + dx, y + CARD_HEIGHT // 2 + dy

    def handle(self, title):
        return self.middle(title, CARD_WIDTH // 2)

    def wait_for_titles(self, *titles):
        self.window.wait_for_cards(*(f"{title}, pending" for title in titles))

    def wait_for_selection(self, *titles):
        def selected():
            return {name for name, card in self.window.cards().items() if card.has("selected")}
        self.window.until(lambda: selected() == {f"{title}, pending" for title in titles},
                          f"exactly {titles} to be selected")

    def wait_for_detail(self, title, text, is_there=True):
        self.window.until(
            lambda: (text in self.window.card(f"{title}, pending").description) == is_there,
            f"“{text}” on “{title}”")

    # What people do

    def click(self, place, button=1, times=1, holding=None):
        self.window.point_at(*place)
        self.window.click_here(button, times, holding)

    def collapse_all(self, *titles):
        """For tests about folders as cards. Takes the titles that are left."""
        self.window.tap("Collapse All Folders")
        self.wait_for_titles(*titles)

    def select(self, title):
        self.click(self.middle(title))
        self.wait_for_selection(title)

    def answer(self, dialog, text):
        """Types into the dialog that is opening, and confirms it."""
        self.window.front_dialog(dialog)
        self.window.type(text)
        self.window.key("Return")
        self.window.until(lambda: not any(each.name == dialog
                                          for each in self.window.application.children()),
                          f"“{dialog}” to close")

    def finish(self, dialog, text):
        self.answer(dialog, text)
        self.window.wait_until_no_dialog()

    def expect_refusal(self, heading, reason):
        self.window.find(reason, within=self.window.front_dialog(heading))
        self.window.key("Escape")
        self.window.wait_until_no_dialog()

    def choose(self, item, mnemonic):
        self.window.find(item, "menu item")
        self.window.key(mnemonic)
