"""GNOME's notification and session services, on the tests' own bus."""

import itertools
import threading

from gi.repository import Gio, GLib

from gui.accessible import DAEMON, Bus
from support.waiting import wait_for

SERVICES = Gio.DBusNodeInfo.new_for_xml("""<node>
  <interface name="org.gtk.Notifications">
    <method name="AddNotification"><arg type="s"/><arg type="s"/><arg type="a{sv}"/></method>
    <method name="RemoveNotification"><arg type="s"/><arg type="s"/></method>
  </interface>
  <interface name="org.gnome.SessionManager">
    <method name="Inhibit"><arg type="s"/><arg type="u"/><arg type="s"/><arg type="u"/>
      <arg type="u" direction="out"/></method>
    <method name="Uninhibit"><arg type="u"/></method>
  </interface>
</node>""")
SUSPEND = 4


class Desktop:
    def __init__(self, screen):
        self.bus = Bus(screen.bus)
        self.notifications = {}
        self.inhibitors = {}
        self.cookies = itertools.count(1)
        context = GLib.MainContext()
        self.loop = GLib.MainLoop(context)
        context.push_thread_default()
        for service in SERVICES.interfaces:
            self.bus.connection.register_object("/" + service.name.replace(".", "/"), service,
                                                self._answer)
            self.bus.call(DAEMON, "/", DAEMON, "RequestName", "(su)", service.name, 0)
        context.pop_thread_default()
        self.thread = threading.Thread(target=self.loop.run)
        self.thread.start()
        wait_for(self.loop.is_running, "the desktop's services")

    def _answer(self, connection, sender, path, interface, method, arguments, invocation):
        self.sender = sender
        invocation.return_value(getattr(self, method)(*arguments.unpack()))

    def AddNotification(self, application, id, notification):
        self.notifications[id] = notification | {"application": application}

    def RemoveNotification(self, application, id):
        del self.notifications[id]

    def Inhibit(self, application, window, reason, flags):
        cookie = next(self.cookies)
        self.inhibitors[cookie] = (self.sender, flags)
        return GLib.Variant("(u)", (cookie,))

    def Uninhibit(self, cookie):
        del self.inhibitors[cookie]

    def may_suspend(self):
        """As in GNOME, a request ends with the process that made it."""
        return not any(flags == SUSPEND
                       and self.bus.call(DAEMON, "/", DAEMON, "NameHasOwner", "(s)", sender)[0]
                       for sender, flags in list(self.inhibitors.values()))

    def showing(self, title):
        return next((each for each in list(self.notifications.values())
                     if each["title"] == title), None)

    def click(self, notification):
        """As GNOME Shell does: it knows only the application's id."""
        name = notification["application"]
        target = notification.get("default-action-target")
        self.bus.call(name, "/" + name.replace(".", "/"), "org.freedesktop.Application",
                      "ActivateAction", "(sava{sv})",
                      notification["default-action"].removeprefix("app."),
                      [] if target is None else [GLib.Variant("s", target)], {})

    def close(self):
        self.loop.quit()
        self.thread.join()
        self.bus.connection.close_sync(None)
