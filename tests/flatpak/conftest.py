import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from flatpak import stand_in
from gui.accessible import DAEMON
from gui.conftest import bus, screen  # noqa: F401
from support.waiting import wait_for

LOGIN_SHELL = """#!/bin/sh
PATH=$HOME/login-bin:$PATH
eval "$4"
"""


@pytest.fixture(scope="session")
def tools(tools):
    stand_in.install()
    for name in ("flatpak", "xdg-dbus-proxy", "base64", "pkill", "tty"):
        (tools / name).symlink_to(shutil.which(name))
    return tools


@pytest.fixture
def env(env, screen, monkeypatch):  # noqa: F811
    """A desktop session with the Flatpak, in which the tests' `tdad` is the Flatpak's script."""
    shell = Path(env["HOME"], "shell")
    shell.write_text(LOGIN_SHELL)
    shell.chmod(0o755)
    monkeypatch.setattr("support.project.TDAD", stand_in.SCRIPT)
    with tempfile.TemporaryDirectory() as runtime:
        yield env | screen.addresses | {"XDG_RUNTIME_DIR": runtime, "SHELL": str(shell),
                                        "FLATPAK_USER_DIR": str(stand_in.INSTALLATION)}


@pytest.fixture(autouse=True)
def serve(env, bus):  # noqa: F811
    """Starts Flatpak's two session services, and gives a function that starts further ones."""
    services = []

    def serve(name, program):
        services.append(subprocess.Popen([f"/usr/libexec/{program}"],
                                         env=env | {"OF_THE_SESSION": "yes", "G_DEBUG": ""}))
        wait_for(lambda: bus.call(DAEMON, "/", DAEMON, "NameHasOwner", "(s)", name)[0], program)

    serve("org.freedesktop.Flatpak", "flatpak-session-helper")
    serve("org.freedesktop.portal.Flatpak", "flatpak-portal")
    yield serve
    for service in services:
        service.terminate()
        service.wait()
