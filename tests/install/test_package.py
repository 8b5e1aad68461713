"""The Debian packages, installed with apt on clean systems that cannot see the source."""

import hashlib
import os
import platform
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
import yaml

from gui.accessible import REGISTRY, ROOT, Accessible
from gui.conftest import bus, screen  # noqa: F401
from gui.graphs import feature, write_folder
from gui.window import Window
from support.project import NODE_MODULES, SOURCE, Project

RELEASES = {"bookworm": 12, "trixie": 13}
NOBODY = "65534"
APT = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--yes", "--quiet",
       "-o", "Dpkg::Options::=--force-unsafe-io"]
pytestmark = pytest.mark.timeout(1800)


def run(*argv):
    done = subprocess.run(argv, text=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT)
    assert done.returncode == 0, f"{argv} exited {done.returncode}\n{done.stdout[-6000:]}"
    return done.stdout


def build(*options):
    return Path(run(SOURCE / "build-aux/package", *options).splitlines()[-1])


class System:
    """A clean Debian, with a home folder that the tests can reach too."""

    def __init__(self, release, folder):
        self.root, self.home = folder / "root", folder / "home"
        self.enter = [SOURCE / "build-aux/debian", release, self.root, "--chdir", self.home]
        folder.chmod(0o755)
        self.home.mkdir()
        (self.home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
        self.apt("update")

    def apt(self, *args):
        return run(*self.enter, *APT, *args)

    def install(self, *packages):
        self.apt("install", "--no-install-recommends", *packages)

    def run(self, *argv):
        """Runs a command as `nobody`."""
        run("chown", "-Rh", f"{NOBODY}:{NOBODY}", self.home)
        return run(*self.enter, "setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups",
                   "--inh-caps=-all", "--ambient-caps=-all", "env", "-i", "PATH=/usr/bin",
                   f"HOME={self.home}", "LANG=C.UTF-8", "TDAD_REPLAY_PACE=0", *argv)


def make_system(release):
    if int(platform.freedesktop_os_release().get("VERSION_ID", "99")) > RELEASES[release]:
        pytest.skip("a package does not install on an older Debian than it was built on")
    # Below /tmp, which is the only folder that the system shares with this machine.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        yield System(release, Path(folder))


@pytest.fixture(scope="module")
def packages():
    return {"tdad-cli": build("--cli"), "tdad": build()}


@pytest.fixture(scope="module", params=RELEASES)
def system(request, packages):
    """Has the package `tdad`, with only what it depends on."""
    for system in make_system(request.param):
        system.install(shutil.copy(packages["tdad"], system.home))
        yield system


@pytest.fixture
def runner():
    """Debian 13 has the same renamed libraries as the Ubuntu 24.04 of GitHub's runners."""
    for system in make_system("trixie"):
        system.install("curl", "sudo")
        yield system


def test_lintian_finds_nothing(packages):
    run("lintian", "--allow-root", "--fail-on=error,warning", *packages.values())


def test_the_window_arranges_cards_with_graphviz(system, screen, bus, monkeypatch):  # noqa: F811
    project = Project(system.home / "plan", {})
    write_folder(project, "", feature("c", "C", dependencies=["a", "b"]), feature("a", "A"),
                 feature("b", "B"))
    program = system.home.parent / "window"
    # As root, because the tests' bus admits no other user.
    command = shlex.join(map(str, [*system.enter, "tdad-desktop"]))
    program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    program.chmod(0o755)
    monkeypatch.setattr("gui.window.TDAD_DESKTOP", program)
    # The process that the test starts is bubblewrap, which the bus does not know.
    monkeypatch.setattr(bus, "application",
                        lambda _: next(iter(Accessible(bus, REGISTRY, ROOT).children()), None))
    window = Window(screen, bus, {"HOME": str(system.home), "PATH": os.environ["PATH"],
                                  "G_DEBUG": "fatal-warnings"},
                    system.home.parent / "window.log", project.root)

    def is_centred():
        """Without Graphviz's plug-in the cards go in plain columns, with C beside A."""
        a, b, c = (window.card(f"{title}, pending").box.y for title in "ABC")
        return a != b and a + b == 2 * c
    try:
        window.wait_until_shown()
        window.until(is_centred, "the cards to be arranged")
        window.key("ctrl+q")
        window.wait_for_exit()
    finally:
        window.process.kill()
    assert "CRITICAL" not in window.log.read_text()


@pytest.mark.sandbox
def test_the_example_goes_to_green_in_the_sandbox(system):
    system.install("nodejs", "chromium-headless-shell")
    (system.root / "usr/bin/chromium").symlink_to("chromium-headless-shell")
    system.run("tdad", "example", "shop")
    for package in ("@playwright", "playwright", "playwright-core"):
        shutil.copytree(NODE_MODULES / package, system.home / "shop/node_modules" / package)
    assert "agents may run any command in it" in system.run("tdad", "-C", "shop", "doctor")
    assert "8 of 8 features green" in system.run("tdad", "-C", "shop", "autopilot")


def test_the_workflow_installs_only_the_package_that_it_expects(runner, packages):
    steps = yaml.safe_load((SOURCE / "docs/ci/tdad.yml").read_text())["jobs"]["verify"]["steps"]
    script, = (step["run"] for step in steps if step.get("name") == "Install TDAD")
    served = shutil.copy(packages["tdad-cli"], runner.home / "served.deb")

    def install(checksum):
        run(*runner.enter, "env", f"RUNNER_TEMP={runner.home}", f"TDAD_PACKAGE_URL=file://{served}",
            f"TDAD_PACKAGE_SHA256={checksum}", "bash", "-eo", "pipefail", "-c", script)

    with pytest.raises(AssertionError, match="did NOT match"):
        install(hashlib.sha256(b"another file").hexdigest())
    assert not (runner.root / "usr/bin/tdad").exists()

    install(hashlib.sha256(served.read_bytes()).hexdigest())
    runner.run("tdad", "example", "shop")
    assert "0 of 8" in runner.run("tdad", "-C", "shop", "status")
    assert list(runner.root.glob("usr/lib/*/libgtk*")) == []
