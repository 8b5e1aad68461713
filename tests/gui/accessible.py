"""Widgets as a screen reader sees them.

This speaks AT-SPI's D-Bus interface itself, because pyatspi caches what it has seen and can
connect only once in a process.
"""

import re
from collections import namedtuple

from gi.repository import Gio, GLib

DAEMON = "org.freedesktop.DBus"
REGISTRY = "org.a11y.atspi.Registry"
ROOT = "/org/a11y/atspi/accessible/root"
STATES = {"active": 1, "checked": 4, "focusable": 11, "focused": 12, "selected": 23,
          "sensitive": 24}
WINDOW_COORDINATES = 1
PATIENCE_MS = 120_000
ACCESSIBLE = "org.a11y.atspi.Accessible"
CONTROLS = {"button", "push button", "toggle button", "checkbox", "radio", "radio button", "switch",
            "spin button", "combo box", "text box", "search box", "tab", "list item", "menu item",
            "menu item checkbox", "menu item radio", "link", "slider"}
# For a widget without a name, GTK 4.8 gives that of a class.
NO_NAME = re.compile(r"^\s*$|^(Gtk|Adw|Vte|Tdad)[A-Z]\w+$")

Box = namedtuple("Box", "x y width height")


def tidy(name):
    """GTK 4.8 names a button with a mnemonic `_Start Start`, and a toast's `Undo Undo`."""
    return re.sub(r"^_?(.+) \1$", r"\1", name)


def paths_in(references):
    """Several times as fast as unpack()."""
    return re.findall(r"'(/[^']*)'", references.print_(False))


class Bus:
    def __init__(self, address):
        flags = Gio.DBusConnectionFlags
        self.connection = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION, None, None)

    def call(self, name, path, interface, method, signature="()", *arguments):
        return self.connection.call_sync(
            name, path, interface, method, GLib.Variant(signature, arguments), None,
            Gio.DBusCallFlags.NONE, PATIENCE_MS, None).unpack()

    def call_each(self, widgets, interface, method, arguments=None):
        """Sends all the calls before it waits, which spares a round trip for each."""
        results = {}
        for index, widget in enumerate(widgets):
            self.connection.call(widget.owner, widget.path, interface, method, arguments, None,
                                 Gio.DBusCallFlags.NONE, PATIENCE_MS, None,
                                 lambda _, result, key: results.update({key: result}), index)
        while len(results) < len(widgets):
            GLib.MainContext.default().iteration(True)
        return [self.connection.call_finish(results[index]).get_child_value(0)
                for index in range(len(widgets))]

    def _ask_daemon(self, method, name):
        return self.call(DAEMON, "/", DAEMON, method, "(s)", name)[0]

    def has_registry(self):
        return self._ask_daemon("NameHasOwner", REGISTRY)

    def application(self, pid):
        for child in Accessible(self, REGISTRY, ROOT).children():
            if self._ask_daemon("GetConnectionUnixProcessID", child.owner) == pid:
                return child
        return None


class Accessible:
    """Any call raises GLib.Error if the widget has gone."""

    def __init__(self, bus, owner, path, parent=None):
        self.bus, self.owner, self.path, self.parent = bus, owner, path, parent

    def _call(self, interface, method, *rest):
        return self.bus.call(self.owner, self.path, f"org.a11y.atspi.{interface}", method, *rest)[0]

    def _property(self, name):
        return self.bus.call(self.owner, self.path, f"{DAEMON}.Properties", "Get", "(ss)",
                             ACCESSIBLE, name)[0]

    @property
    def name(self):
        return tidy(self._property("Name"))

    @property
    def description(self):
        return self._property("Description")

    @property
    def role(self):
        return self._call("Accessible", "GetRoleName")

    @property
    def box(self):
        return Box(*self._call("Component", "GetExtents", "(u)", WINDOW_COORDINATES))

    @property
    def text(self):
        return self._call("Text", "GetText", "(ii)", 0, -1)

    def has(self, state):
        return bool(self._call("Accessible", "GetState")[0] >> STATES[state] & 1)

    def children(self):
        return [Accessible(self.bus, owner, path, self)
                for owner, path in self._call("Accessible", "GetChildren")]

    def _levels(self):
        level = self.children()
        while level:
            yield level
            lists = self.bus.call_each(level, ACCESSIBLE, "GetChildren")
            level = [Accessible(self.bus, parent.owner, path, parent)
                     for parent, children in zip(level, lists)
                     for path in paths_in(children)]

    def walk(self):
        """Everything below it, nearest first."""
        return (each for level in self._levels() for each in level)

    def search(self, matches):
        """The same, as far as the name matches."""
        question = GLib.Variant("(ss)", (ACCESSIBLE, "Name"))
        for level in self._levels():
            names = self.bus.call_each(level, f"{DAEMON}.Properties", "Get", question)
            yield from (each for each, name in zip(level, names)
                        if matches(tidy(name.get_variant().get_string())))

    def list_unnamed(self):
        """The controls below it that have no name, each as the way to it."""
        nameless = list(self.search(NO_NAME.search))
        roles = self.bus.call_each(nameless, ACCESSIBLE, "GetRoleName")
        return [" > ".join([*each._names_above(), role.get_string()])
                for each, role in zip(nameless, roles)
                if role.get_string() in CONTROLS and each._needs_name()]

    def _names_above(self):
        if self.parent.path == ROOT:
            return []
        name = self.parent.name
        return self.parent._names_above() + ([] if NO_NAME.search(name) else [name])

    def _is_within(self, role):
        return self.parent and (self.parent.role == role or self.parent._is_within(role))

    def _needs_name(self):
        if self.role == "list item":
            # A row may only hold other things, and a combo row's choices are read by their labels.
            return self.has("focusable") and not self._is_within("combo box")
        # libadwaita's search of the preferences is switched off, but still in the tree.
        return self.role != "search box" or "Preferences" not in self._names_above()

    def activate(self):
        assert self._call("Action", "DoAction", "(i)", 0)
