"""A person in Slack, who reads, clicks and types."""

import copy
import time

from support.slack.rules import objects
from support.slack.server import TEAM

WAITING = "One moment…"


def text_of(shown):
    """All the words in a view, a message or a block."""
    return "\n".join(each["text"] for kind, each in objects(shown)
                     if kind in ("plain_text", "text"))


def find_button(shown, label, beside=""):
    return next((each for block in (shown or {}).get("blocks", []) if beside in text_of(block)
                 for kind, each in objects(block)
                 if kind == "button" and each["text"]["text"] == label), None)


def inputs_of(view):
    return {block["label"]["text"]: block for block in view["blocks"] if block["type"] == "input"}


def state_of(element, typed):
    if element["type"] == "plain_text_input":
        text = element.get("initial_value", "") if typed is None else typed
        return {"value": text.strip() or None}
    options = {each["text"]["text"]: each for each in element["options"]}
    return {"selected_option": element["initial_option"] if typed is None else options.get(typed)}


class Member:
    def __init__(self, slack, id="U0ME", team=TEAM, own_team=None):
        self.slack, self.id, self.team, self.own_team = slack, id, team, own_team or team

    # Reading. What is returned stays as it was, like a screen that is out of date.

    def _wait_for(self, candidates, parts, what):
        def find():
            return copy.deepcopy(next(
                (each for each in candidates() if each and WAITING not in text_of(each)
                 and all(part in text_of(each) for part in parts)), None))
        return self.slack.until(find, f"{what} with {parts}")

    def home(self, *parts):
        return self._wait_for(lambda: [self.slack.homes.get(self.id)], parts, "a Home tab")

    def dialog(self, *parts):
        return self._wait_for(lambda: [each for each in self.slack.dialogs.values()
                                       if each["user"] == self.id][-1:], parts, "a dialog")

    def messages(self):
        return [each for each in self.slack.messages if each["channel"] == f"D{self.id}"]

    def message(self, *parts, after=0):
        return self._wait_for(lambda: self.messages()[after:], parts, "a message")

    # Acting

    def interaction(self, kind, shown, typed=None):
        trigger = self.slack.new_id("trigger")
        self.slack.triggers[trigger] = (self.id, time.monotonic())
        payload = {"type": kind, "team": {"id": self.team}, "trigger_id": trigger,
                   "user": {"id": self.id, "team_id": self.own_team}}
        if "ts" in shown:
            return payload | {"message": shown}
        values = {block["block_id"]: {block["element"]["action_id"]:
                                      state_of(block["element"], (typed or {}).get(label))}
                  for label, block in inputs_of(shown).items()}
        assert set(typed or {}) <= set(inputs_of(shown))
        return payload | {"view": shown | {"state": {"values": values}}}

    def click(self, shown, label, beside="", typed=None):
        """Returns the payload, for a test to deliver again."""
        button = find_button(shown, label, beside)
        assert button, f"no “{label}” beside “{beside}” in\n{text_of(shown)}"
        payload = self.interaction("block_actions", shown, typed) | {"actions": [button]}
        self.slack.deliver(payload)
        return payload

    def open(self, shown, label, beside="", typed=None):
        """Clicks a button that leads to a dialog; again if its trigger expired meanwhile."""
        before = dict(self.slack.dialogs)
        while True:
            trigger = self.click(shown, label, beside, typed)["trigger_id"]
            self.slack.until(lambda: self.slack.dialogs != before
                             or trigger not in self.slack.triggers, "a dialog")
            if self.slack.dialogs != before:
                return self.dialog()

    def submit(self, view, typed):
        """Returns what the dialog then says: its errors, or else the text of the next view."""
        errors = self.slack.deliver(self.interaction("view_submission", view, typed)).get("errors")
        if errors:
            assert set(errors) <= {block["block_id"] for block in inputs_of(view).values()}
            return "\n".join(errors.values())
        return text_of(self._wait_for(lambda: [self.slack.dialogs[view["id"]]], [], "the outcome"))

    def event(self, **event):
        payload = {"type": "event_callback", "team_id": self.team,
                   "event_id": self.slack.new_id("Ev"), "event": {"user": self.id} | event}
        self.slack.deliver(payload)
        return payload

    def open_home(self):
        view = self.slack.homes.get(self.id)
        return self.event(type="app_home_opened", tab="home", **{"view": view} if view else {})

    def type(self, text, **more):
        return self.event(type="message", channel_type="im", channel=f"D{self.id}", text=text,
                          team=self.own_team, **more)

    def ask(self, text, *parts):
        """Types, and returns the next message that has those parts."""
        count = len(self.messages())
        self.type(text)
        return self.message(*parts, after=count)
