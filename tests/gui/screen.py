"""A private X server with a window manager and a bus, on which windows can be driven."""

import os
import subprocess

from support.waiting import wait_for

# No service can be started on this bus, so no portal or keyring of the user's is ever reached.
BUS_CONFIG = """<busconfig>
  <type>session</type>
  <limit name="max_replies_per_connection">10000</limit>
  <listen>unix:tmpdir=/tmp</listen>
  <policy context="default"><allow own="*"/><allow send_destination="*"/>
    <allow receive_sender="*"/></policy>
</busconfig>"""
# No bindings: openbox would grab each click and replay it, which confuses GTK 4.8's gestures.
OPENBOX_CONFIG = """<openbox_config xmlns="http://openbox.org/3.4/rc">
  <mouse/><keyboard/><applications>{rules}</applications>
</openbox_config>"""
REGISTRY = "/usr/libexec/at-spi2-registryd"


class Screen:
    def __init__(self, folder, window_rules=""):
        self.started = []
        self.env = {"HOME": str(folder), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        self.bus_config = folder / "bus.conf"
        self.bus_config.write_text(BUS_CONFIG)
        self.openbox_config = folder / "openbox.xml"
        self.openbox_config.write_text(OPENBOX_CONFIG.format(rules=window_rules))

    def start(self, *server_options):
        display = self._first_line("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24",
                                   "-nolisten", "tcp", "-noreset", *server_options)
        self.bus = self._first_line("dbus-daemon", "--nofork", "--print-address",
                                    f"--config-file={self.bus_config}")
        self.addresses = {"DISPLAY": f":{display}", "DBUS_SESSION_BUS_ADDRESS": self.bus,
                          "AT_SPI_BUS_ADDRESS": self.bus}
        self.env |= self.addresses
        self._start("openbox", "--config-file", self.openbox_config)
        self._start(REGISTRY)
        wait_for(lambda: self.run("xdotool", "get_num_desktops", check=False), "the window manager")

    def _start(self, *argv, stdout=subprocess.DEVNULL):
        self.started.append(subprocess.Popen(argv, env=self.env, text=True, stdout=stdout,
                                             stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        return self.started[-1]

    def _first_line(self, *argv):
        line = self._start(*argv, stdout=subprocess.PIPE).stdout.readline().strip()
        assert line, f"{argv[0]} did not start"
        return line

    def run(self, *argv, check=True):
        return subprocess.run([str(each) for each in argv], env=self.env, text=True, check=check,
                              capture_output=True, timeout=60).stdout

    def clipboard(self):
        return self.run("xclip", "-o", "-selection", "clipboard", check=False)

    def set_clipboard(self, text):
        """xclip serves it until something else is copied."""
        file = self.bus_config.with_name("clipboard.txt")
        file.write_text(text)
        self._start("xclip", "-quiet", "-selection", "clipboard", file)
        wait_for(lambda: self.clipboard() == text, "the clipboard")

    def close(self):
        for process in reversed(self.started):
            process.terminate()
            process.communicate()
