"""`tdad` on a terminal of its own, as a person uses it."""

import os
import pty
import select
import subprocess

from support.project import TDAD
from support.waiting import PATIENCE


class Terminal:
    def __init__(self, project, *args, cwd=None):
        self.screen = ""
        self.unread = b""
        self.fd, theirs = pty.openpty()
        # Only a controlling terminal turns Ctrl+C into a signal. A test run that a shell has
        # started in the background ignores that signal, and tdad would inherit this.
        self.process = subprocess.Popen(
            ["setsid", "--ctty", "env", "--default-signal=INT", "NO_COLOR=1", TDAD, *args],
            cwd=cwd or project.root, env=project.env, stdin=theirs, stdout=theirs, stderr=theirs)
        project.started.append(self.process)
        os.close(theirs)

    def _read(self):
        """False once the program has closed the terminal."""
        assert select.select([self.fd], [], [], PATIENCE)[0], f"it waits:\n{self.unread.decode()}"
        try:
            self.unread += os.read(self.fd, 4096)
        except OSError:
            return False
        return True

    def _take(self):
        text, self.unread = self.unread.decode().replace("\r\n", "\n"), b""
        self.screen += text
        return text

    def answer(self, prompt, keys="\n"):
        """Waits for the prompt, and types. Returns what was printed since the last answer."""
        while not self.unread.endswith(f"{prompt} ".encode()):
            assert self._read(), f"it never asked “{prompt}”:\n{self.unread.decode()}"
        os.write(self.fd, keys.encode())
        return self._take()

    def finish(self, exits=0):
        """Returns what was printed since the last answer."""
        while self._read():
            pass
        os.close(self.fd)
        text = self._take()
        assert self.process.wait() == exits, self.screen
        return text
