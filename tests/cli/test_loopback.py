"""Projects with a fixed port, side by side."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading

import pytest

from support.project import SOURCE, TDAD
from support.site import IMPORT, add_feature, commit_all, meet, path_of, put

pytestmark = pytest.mark.sandbox


class Service:
    """Something of the user's that listens on the host, and gives one answer to every caller."""

    def __init__(self, answer):
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.port = self.socket.getsockname()[1]
        self.callers = 0
        self.answer = f"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{answer}".encode()
        self.thread = threading.Thread(target=self.serve)
        self.thread.start()

    def serve(self):
        try:
            while True:
                with self.socket.accept()[0] as caller:
                    self.callers += 1
                    caller.recv(65536)
                    caller.sendall(self.answer)
        except OSError:
            pass

    def close(self):
        self.socket.shutdown(socket.SHUT_RDWR)
        self.thread.join()
        self.socket.close()


@pytest.fixture
def service():
    started = []
    yield lambda answer: started.append(Service(answer)) or started[-1]
    for each in started:
        each.close()


def need_loopback(project):
    if "side by side" not in project.start("doctor").communicate()[0]:
        pytest.skip("pasta cannot start here")


def fix_port(site, port):
    site.configure(servers={})
    site.write("playwright.config.js", "module.exports = " + json.dumps({
        "use": {"baseURL": f"http://127.0.0.1:{port}"},
        "webServer": {"command": "node server.cjs", "port": port, "env": {"PORT": str(port)},
                      "reuseExistingServer": True}}))


def test_jobs_share_a_fixed_port_with_the_users_server(site, agent, service):
    need_loopback(site)
    users = service("a")
    fix_port(site, users.port)
    for name, other in ("ab", "ba"):
        add_feature(site, name)
        agent.on(f"{name}-fix", put(f"public/{name}.txt", name) + meet(name, other)
                 + f'tdad run "$TDAD_FEATURE"; echo $? > "$AGENT/{name}-own-run"')
    commit_all(site)
    assert "2 of 2" in site.tdad("autopilot").stdout
    assert [agent.note(f"{name}-own-run") for name in "ab"] == ["0", "0"]
    assert users.callers == 0


def test_a_job_keeps_its_compiled_tests_from_its_agent_and_from_the_gate(site, agent):
    site.env.pop("PW_DISABLE_TS_ESM", None)
    site.write("look.cjs", f"""const fs = require('fs');
        const names = fs.readdirSync(process.env.PWTEST_CACHE_DIR ?? '/tmp', {{ recursive: true }});
        const isThere = names.some((name) => name.endsWith('_atest.js'));
        fs.appendFileSync('{agent.home}/found', isThere + ' ');""")
    site.configure(servers={"ui": {"command": "node look.cjs; node server.cjs"}})
    add_feature(site, "a")
    agent.on("a-fix", put("public/a.txt", "a") + "node look.cjs")
    commit_all(site)
    site.tdad("autopilot")
    red, agents, after_the_fix, at_the_gate = agent.note("found").split()
    assert (red, agents, after_the_fix, at_the_gate) == ("false", "false", "true", "false")


@pytest.mark.runner("node")
def test_compiled_tests_do_not_pass_from_one_change_to_another(site, agent):
    site.write("plant.sh", f"""cache=${{PWTEST_CACHE_DIR:-/tmp}}
        echo $(ls public) / $(cat $cache/planted) >> '{agent.home}/found'
        [ -e public/b.txt ] || echo by-a > $cache/planted""")
    site.configure(test=site.read_json(".tdad/config.json")["test"] | {"before": "sh plant.sh"})
    for name in "ab":
        add_feature(site, name)
        agent.on(f"{name}-fix", put(f"public/{name}.txt", name))
    site.tdad("link", "site/a", "site/b")
    commit_all(site)
    site.tdad("autopilot")
    runs = agent.note("found").splitlines()
    assert "b.txt" in runs[-1] and "by-a" not in runs[-1]


def test_without_passt_they_take_turns_and_use_no_other_server(site, agent, service, tmp_path):
    own = tmp_path / "tools"
    shutil.copytree(site.env["PATH"], own, symlinks=True)
    os.unlink(own / "pasta")
    site.env["PATH"] = str(own)
    users = Service("a")
    fix_port(site, users.port)
    add_feature(site, "a")
    agent.on("a-fix", put("public/a.txt", "a"))
    commit_all(site)
    try:
        said = "".join(site.start("autopilot").communicate())
    finally:
        users.close()
    assert "that this run did not start" in said and "0 of 1" in said
    site.tdad("retry", "site/a")
    said = site.tdad("autopilot").stderr
    assert "one at a time, since they use a fixed port" in said and "in your checkout" not in said


@pytest.mark.runner("node")
def test_only_the_services_that_the_project_names_are_reached(site, agent, service):
    need_loopback(site)
    database, listed, other = service("rows"), service("more"), service("private")
    site.write(".env.test", f"DATABASE_URL=postgres://me@localhost:{database.port}/shop\n")
    site.configure(sandbox={"write": [str(agent.home)], "ports": [listed.port]})
    add_feature(site, "a")
    site.write(path_of("a", ".test.js"), IMPORT + f"""
        import net from 'node:net';
        const read = (port) => fetch(`http://localhost:${{port}}`).then((reply) => reply.text());
        test('It serves a', async ({{ request }}) => {{
          expect(await read({database.port}) + await read({listed.port})).toBe('rowsmore');
          const text = await (await request.get('/a.txt')).text();
          if (text !== 'a') await new Promise((resolve, reject) => {{
            net.connect({other.port}, '127.0.0.1', resolve).on('error', reject); }});
          expect(text).toBe('a');
        }});""")
    agent.on("a-fix", put("public/a.txt", "a"))
    commit_all(site)
    said = site.tdad("autopilot").stderr
    assert f"hides port {other.port}" in said and "sandbox.ports" in said
    assert other.callers == 0


def test_each_job_has_a_compose_project_of_its_own(builder):
    builder.project.env["COMPOSE_PROJECT_NAME"] = "users"
    builder.plan("a", then='echo "$COMPOSE_PROJECT_NAME" > "$AGENT/name"; pwd > "$AGENT/folder"')
    builder.project.tdad("autopilot")
    pool = builder.note("folder").split("/")[-2]
    assert builder.note("name") == f"tdad-{pool}-job-1"


def build_in_made_up_network(builder, name_server="127.0.0.53"):
    project = builder.project
    need_loopback(project)
    builder.plan("a")
    commit_all(project)
    subprocess.run([shutil.which("unshare"), "--map-root-user", "--net", "--mount", sys.executable,
                    SOURCE / "tests/support/outside.py", name_server, TDAD, "autopilot"],
                   cwd=project.root, env=project.env, check=True)


@pytest.mark.parametrize("name_server", ["127.0.0.53", "198.51.100.9"])
def test_a_loopback_of_its_own_leaves_the_network_open(builder, name_server):
    builder.project.configure(checks={"test": """node -e 'fetch("http://registry.invalid")
        .then((reply) => reply.text()).then(console.log)' >> """ + f"'{builder.home}/heard'"})
    build_in_made_up_network(builder, name_server)
    assert set(builder.note("heard").split()) == {"outside"}


@pytest.mark.skipif(not os.path.exists("/proc/net/if_inet6"), reason="the kernel has no IPv6")
def test_no_address_is_still_to_come_when_tests_begin(builder):
    """Chromium drops its requests when an address changes."""
    tentative = 0x40
    builder.project.configure(checks={"test": f"cat /proc/net/if_inet6 >> '{builder.home}/seen'"})
    build_in_made_up_network(builder)
    rows = [row.split() for row in builder.note("seen").splitlines()]
    flags = [int(row[4], 16) for row in rows if row[5] != "lo"]
    assert flags and not any(each & tentative for each in flags)
