"""A server that already listens at an address that the tests use."""

import json
import shutil
import socket
import subprocess

import pytest

from support.libraries import Node
from support.site import add_feature, commit_all
from support.waiting import wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        return placeholder.getsockname()[1]


@pytest.fixture
def port(site):
    port = free_port()
    site.configure(servers={})
    site.write("playwright.config.js", "module.exports = " + json.dumps({
        "use": {"baseURL": f"http://127.0.0.1:{port}"},
        "webServer": {"command": "node server.cjs", "port": port, "env": {"PORT": str(port)},
                      "reuseExistingServer": True}}))
    add_feature(site, "a", built=True)
    commit_all(site)
    return port


def serve(site, folder, port, command=("node", "server.cjs")):
    def answers():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    site.started.append(subprocess.Popen(command, cwd=folder,
                                         env=site.env | {"PORT": str(port)},
                                         stdout=subprocess.DEVNULL))
    wait_for(answers, "the server")


@pytest.mark.parametrize("place, words", [
    ("clone", "runs from another checkout"), ("export", "that this run did not start")])
def test_another_checkouts_server_never_makes_a_broken_app_green(site, agent, port, place, words):
    other = site.root.parent / place
    site.git("clone", "--quiet", ".", other)
    if place == "export":
        shutil.rmtree(other / ".tdad")
    site.git("rm", "--quiet", "public/a.txt")
    commit_all(site)
    serve(site, other, port)
    for command in ("run", "verify", "autopilot"):
        assert words in site.tdad(command, exits=3).stdout
    assert agent.calls() == []


def test_this_checkouts_server_is_reused_only_by_hand(site, agent, port):
    serve(site, site.root, port)
    assert f"{site.root}; stop it" in site.tdad("autopilot", exits=3).stdout
    site.tdad("run")
    site.configure(worktree={"env": {"DB": "test"}})
    site.tdad("run", exits=3)


def test_a_server_that_the_run_itself_has_started_is_reused(site, port):
    site.configure(worktree={"env": {"DB": "test"}}, test={"before": f"""\
PORT={port} node server.cjs &
until node -e 'require("net").connect({port}, "127.0.0.1", process.exit)'; do sleep 0.05; done"""})
    site.tdad("run")


@pytest.mark.sandbox
def test_in_the_sandbox_the_users_server_must_be_this_checkouts_too(site, agent, port):
    other = site.root.parent / "clone"
    site.write("playwright.config.js", "module.exports = " + json.dumps(
        {"use": {"baseURL": f"http://127.0.0.1:{port}"}}))
    commit_all(site)
    site.git("clone", "--quiet", ".", other)
    serve(site, other, port)
    assert "runs from another checkout" in site.tdad("autopilot", exits=3).stdout


LISTEN = "require('node:net').createServer().listen(process.env.PORT, '127.0.0.1')"


@pytest.mark.parametrize("name, place, has_file, is_refused", [
    ("ui", "clone", False, True), ("api", "clone", True, True),
    ("mail", "clone", False, False), ("ui", "here", True, False), ("ui", "back-end", True, False)])
def test_a_server_given_by_url_is_checked_with_any_runner(folder, name, place, has_file,
                                                          is_refused):
    folder.write("server.cjs", LISTEN)
    library = Node(folder)
    library.add("sum", library.tests())
    folder.write("src/good.js", library.app())
    port = free_port()
    folder.configure(servers={"ui": {"url": "http://127.0.0.1:1"}}
                     | {name: {"url": f"http://localhost:{port}"}})
    other = folder.root if place == "here" else folder.root.parent / place
    if place != "here":
        folder.git("clone", "--quiet", ".", other)
    if place == "back-end":
        shutil.rmtree(other / ".git")
    serve(folder, other, port, ("node", "server.cjs") if has_file else ("node", "-e", LISTEN))
    output = folder.tdad("run", exits=3 if is_refused else 0).stdout
    assert (f"“{name}” at http://localhost:{port} runs from another" in output) == is_refused
