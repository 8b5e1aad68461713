"""`tdad preview`."""

import signal
import urllib.error
import urllib.request

import pytest

from support.landed import build
from support.site import commit_all, processes_in, put

pytestmark = pytest.mark.runner("node")


def fetch(address, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        return opener.open(address + path).read().decode()
    except urllib.error.HTTPError as error:
        return error.code


def start(project, *args):
    preview = project.start("preview", *args)
    address = preview.stdout.readline().strip()
    assert address.startswith("http://localhost:"), preview.communicate()
    return preview, address


def stop(preview):
    preview.send_signal(signal.SIGINT)
    said = preview.communicate()[1]
    assert preview.returncode == 0, said
    return said


def test_the_checkout_and_a_waiting_change_side_by_side(site, agent):
    agent.plan("a")
    site.configure(autopilot={"review": ["diff"]})
    build(site, exits=1)
    site.write("public/mine.txt", "uncommitted")
    before = site.git("status", "--porcelain", "-uall")

    own, own_address = start(site)
    waiting, waiting_address = start(site, "a")
    assert [fetch(own_address, each) for each in ("/mine.txt", "/a.txt")] == ["uncommitted", 404]
    assert [fetch(waiting_address, each) for each in ("/mine.txt", "/a.txt")] == [404, "a"]
    assert site.git("status", "--porcelain", "-uall") == before

    # Auto-Pilot clears its own worktrees as it starts, but not the preview's.
    site.tdad("approve", "a")
    build(site)
    assert fetch(waiting_address, "/a.txt") == "a"

    assert "in your checkout" in stop(own) and "waiting change" in stop(waiting)
    assert processes_in(site.root) == []
    assert len(site.git("worktree", "list").splitlines()) == 1
    assert site.git("status", "--porcelain", "-uall") == "?? public/mine.txt\n"


def test_a_waiting_change_includes_the_users_commits_on_its_branch(site, agent):
    agent.plan("a")
    site.configure(autopilot={"review": ["diff"]})
    commit_all(site)
    build(site, exits=1)
    site.git("switch", "--quiet", site.git("branch", "--list", "tdad/*").strip())
    site.write("public/mine.txt", "mine")
    commit_all(site)
    site.git("switch", "--quiet", "-")
    preview, address = start(site, "a")
    assert [fetch(address, each) for each in ("/mine.txt", "/a.txt")] == ["mine", "a"]
    stop(preview)


@pytest.mark.sandbox
def test_a_waiting_change_runs_in_the_sandbox(site, agent):
    victim = site.root / "victim.txt"
    agent.plan("a")
    agent.on("a-fix", put("public/a.txt", "a") + f"""cat >> server.cjs <<'END'
try {{ require('node:fs').writeFileSync({str(victim)!r}, ''); }} catch {{}}
END""")
    site.configure(autopilot={"review": ["diff"]})
    build(site, exits=1)
    preview, address = start(site, "a")
    assert fetch(address, "/a.txt") == "a"
    stop(preview)
    assert not victim.exists()


def test_no_server_and_a_server_that_ends(site):
    site.write("server.cjs", "require('node:http').createServer((request, response) => {"
               "if (request.url === '/quit') response.on('close', () => process.exit(7));"
               "response.end('bye'); }).listen(process.env.PORT, '127.0.0.1');")
    preview, address = start(site)
    fetch(address, "/quit")
    assert "exited with code 7" in preview.communicate()[1] and preview.returncode == 3

    site.configure(servers={})
    assert "no server to start" in site.tdad("preview", exits=2).stderr
