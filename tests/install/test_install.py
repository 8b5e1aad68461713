"""`meson install` of the last commit, by a user who is not root, with the source then gone."""

import json
import os
import pwd
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from gui import screen as screens
from gui.accessible import Bus
from gui.window import ENVIRONMENT, Window
from support.project import NODE_MODULES, SOURCE
from support.waiting import wait_for

APP = "app.tdad.Desktop"
INSTALLED = ["bin/tdad", "bin/tdad-desktop", "libexec/tdad-slack", "libexec/tdad-supervisor",
             "share/man/man1/tdad.1",
             f"share/applications/{APP}.desktop", f"share/metainfo/{APP}.metainfo.xml",
             f"share/glib-2.0/schemas/{APP}.gschema.xml",
             f"share/icons/hicolor/scalable/apps/{APP}.svg",
             f"share/icons/hicolor/symbolic/apps/{APP}-symbolic.svg",
             "share/bash-completion/completions/tdad", "share/zsh/site-functions/_tdad",
             "share/fish/vendor_completions.d/tdad.fish"]
pytestmark = pytest.mark.timeout(1800)


class User:
    """`nobody` if we are root, with a home folder of its own."""

    def __init__(self, home, tools):
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        self.ids = {"user": account.pw_uid, "group": account.pw_gid,
                    "extra_groups": []} if account else {}
        self.home = home
        shutil.copytree(tools, home / "tools", symlinks=True)
        (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
        self.env = {"HOME": str(home), "PATH": str(home / "tools"), "LANG": "C.UTF-8",
                    "XDG_RUNTIME_DIR": str(home), "TDAD_REPLAY_PACE": "0"}
        self.own(home)

    def own(self, folder):
        if self.ids:
            subprocess.check_call(["chown", "-Rh", "{user}:{group}".format(**self.ids), folder])

    def start(self, *argv, cwd=None, **variables):
        return subprocess.Popen(argv, cwd=cwd or self.home, env=self.env | variables, text=True,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, **self.ids)

    def run(self, *argv, **options):
        process = self.start(*argv, **options)
        output = process.communicate()[0]
        assert process.returncode == 0, output[-6000:]
        return output

    def build(self, *argv):
        self.run(*argv, cwd=self.home / "source", PATH="/usr/bin:/bin")

    def install(self, prefix):
        self.build("meson", "setup", "build", f"--prefix={prefix}", "--buildtype=plain",
                   "-Dtests=false")
        self.build("meson", "install", "-C", "build")
        assert [each for each in INSTALLED if not (prefix / each).is_file()] == []

    def write_example(self, prefix):
        shop = prefix.with_name(f"shop of {prefix.name}")
        self.run(prefix / "bin/tdad", "example", shop)
        for package in ("@playwright", "playwright", "playwright-core"):
            shutil.copytree(NODE_MODULES / package, shop / "node_modules" / package)
        self.own(shop)
        return shop


@pytest.fixture(scope="module")
def user(tools):
    """A user with two installs: `from a clone`, and `moved`, which was built from a tarball."""
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        source = home / "source"
        subprocess.run(["git", "clone", "--quiet", "--no-hardlinks", SOURCE, source], check=True)
        user = User(home, tools)
        user.install(home / "from a clone")
        user.build("git", "update-index", "--refresh")  # the files have had another owner
        user.build("meson", "dist", "-C", "build", "--no-tests")
        tarball = shutil.move(next(source.glob("build/meson-dist/*.tar.xz")), home)
        shutil.rmtree(source)

        user.run("mkdir", source)
        user.build("tar", "--extract", "--strip-components=1", "--file", tarball)
        user.install(home / "from a tarball")
        shutil.rmtree(source)
        (home / "from a tarball").rename(home / "moved")
        yield user


def test_a_moved_prefix_runs_the_example(user):
    shop = user.write_example(user.home / "moved")
    assert "8 of 8 features" in user.run(user.home / "moved/bin/tdad", "-C", shop, "autopilot")


class WaylandWindow(Window):
    """Driven through accessibility alone, since a headless compositor has no input."""

    def __init__(self, process, bus, log):
        self.process, self.log = process, log
        self.application = self.until(lambda: bus.application(process.pid), "the program")


@pytest.fixture
def open_bus(tmp_path, monkeypatch):
    """A session bus that the other user may join."""
    monkeypatch.setattr(screens, "BUS_CONFIG",
                        screens.BUS_CONFIG.replace("<allow own", '<allow user="*"/><allow own'))
    screen = screens.Screen(tmp_path)
    screen.start()
    bus = Bus(screen.bus)
    wait_for(bus.has_registry, "the accessibility registry")
    yield bus, {name: screen.bus for name in ("DBUS_SESSION_BUS_ADDRESS", "AT_SPI_BUS_ADDRESS")}
    screen.close()


@pytest.fixture
def wayland(user):
    weston = user.start(shutil.which("weston"), "--backend=headless-backend.so", "--use-pixman",
                        "--socket=wayland", "--idle-time=0", "--width=1400", "--height=900")
    wait_for((user.home / "wayland").exists, "the compositor")
    yield {"WAYLAND_DISPLAY": "wayland", "GDK_BACKEND": "wayland"}
    weston.terminate()
    weston.wait()


def test_the_desktop_file_runs_the_example_under_wayland(user, open_bus, wayland, tmp_path):
    bus, addresses = open_bus
    prefix = user.home / "from a clone"
    shop = user.write_example(prefix)
    entry = (prefix / f"share/applications/{APP}.desktop").read_text()
    process = user.start(re.search(r'(?m)^Exec="(.*)" %f$', entry)[1], shop,
                         **ENVIRONMENT | addresses | wayland)
    try:
        window = WaylandWindow(process, bus, Path("/dev/null"))
        window.find("Catalog, pending")
        window.press("Auto-Pilot")
        window.press("Start", window.dialog("Start Auto-Pilot"))
        window.press("Trust and Run", window.dialog("Trust and Run"))
        queue = shop / ".tdad/automation-state.json"
        wait_for(lambda: queue.exists() and json.loads(queue.read_text())["status"] == "completed",
                 "the run to end", 1500)
        window.find("8 of 8 green")
    finally:
        process.terminate()
        print(output := process.communicate()[0])
    assert process.returncode == 0 and "CRITICAL" not in output
