"""The commands of the workflow and the service in docs/ci, with a local remote and a fake gh."""

import json
import re
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
import yaml

from support.project import SOURCE, TDAD, Project
from support.site import answer, commit_all, put, subjects

JOBS = yaml.safe_load((SOURCE / "docs/ci/tdad.yml").read_text())["jobs"]
# tests/install runs the step that installs TDAD.
NEED_ROOT = ("Install", "Allow the sandbox")
KEY = "made-up-by-the-test"
GH = """\
#!/usr/bin/python3
import json, pathlib, sys
here, call = pathlib.Path(__file__).parent, sys.argv[1:]
body = open(call[call.index("--body-file") + 1]).read() if "--body-file" in call else None
with open(here / "calls", "a") as calls:
    print(json.dumps([" ".join(call), body]), file=calls)
if call[1] == "list" and (here / call[0]).exists():
    print((here / call[0]).read_text())
"""


class Hub:
    """Runs a job's steps in a fresh clone, as far as the workflow uses GitHub's features."""

    def __init__(self, project):
        self.home = project.root.parent / "hub"
        self.bin = self.home / "bin"
        self.bin.mkdir(parents=True)
        (self.bin / "gh").write_text(GH)
        (self.bin / "gh").chmod(0o755)
        (self.bin / "tdad").symlink_to(TDAD)
        (self.bin / "tee").symlink_to(shutil.which("tee"))
        self.env = project.env | {"PATH": f"{self.bin}:{project.env['PATH']}"}
        project.git("clone", "--quiet", "--bare", ".", self.home / "remote")
        self.remote = Project(self.home / "remote", self.env)
        self.runs = 0

    def run(self, job, context=None):
        """Returns the names of the steps that failed."""
        self.runs += 1
        self.temp = self.home / f"run-{self.runs}"
        self.remote.git("clone", "--quiet", ".", self.temp / "clone")
        (self.bin / "calls").write_text("")
        context, failed = dict(context or {}), []
        for step in JOBS[job]["steps"]:
            if "run" in step and not step["name"].startswith(NEED_ROOT):
                if self.is_due(step, context, failed) and not self.run_step(step, context):
                    failed.append(step["name"])
        return failed

    def is_due(self, step, context, failed):
        if step.get("if") == "${{ !cancelled() }}":
            return True
        if step.get("if") == "failure()":
            return bool(failed)
        terms = [term.split() for term in step.get("if", "").split("&&") if term]
        return not failed and all((context.get(name) == value.strip("'")) == (operator == "==")
                                  for name, operator, value in terms)

    def run_step(self, step, context):
        outputs = self.temp / "outputs"
        outputs.write_text("")
        env = self.env | {name: context.get(value.strip("${} "), KEY)
                          for name, value in step.get("env", {}).items()} | {
            "RUNNER_TEMP": str(self.temp), "GITHUB_OUTPUT": str(outputs),
            "GITHUB_STEP_SUMMARY": str(self.temp / "summary"), "GITHUB_REF_NAME": "main",
            "GITHUB_RUN_ID": str(self.runs), "GITHUB_RUN_ATTEMPT": "1"}
        status = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], env=env,
                                cwd=self.temp / "clone", stdin=subprocess.DEVNULL).returncode
        for name, value in re.findall(r"(\w+)=(.*)", outputs.read_text()):
            context[f"steps.{step['id']}.outputs.{name}"] = value
        return status == 0

    def posts(self):
        """What gh was told to publish, by its arguments."""
        calls = map(json.loads, (self.bin / "calls").read_text().splitlines())
        return {call.split(" --body-file")[0]: body for call, body in calls if body is not None}


@pytest.fixture
def agent(folder, builder):
    """Three features have landed, and two broke later. The agent can fix a, and refactor c."""
    for name in "abc":
        builder.plan(name)
    folder.tdad("autopilot")
    for name in "ab":
        folder.write(f"src/{name}.js", builder.lib.app("a - b"))
    commit_all(folder, "subtract")
    builder.on("b-fix", answer("STUCK: ask @someone"))
    builder.on("c-refactor", put("src/c.js", builder.lib.app("b + a")) + answer("DONE: See #1")
               + 'echo "$GH_TOKEN" > "$AGENT/token"')
    return builder


def test_the_workflow_and_the_service(folder, agent):
    hub = Hub(folder)
    shards = JOBS["verify"]["strategy"]["matrix"]["shard"]
    seen = {}
    for shard in shards:
        failed = hub.run("verify", {"matrix.shard": str(shard),
                                    "strategy.job-total": str(len(shards))})
        suite, = ElementTree.parse(hub.temp / f"junit/tdad-{shard}.xml").iter("testsuite")
        seen[suite.get("name")] = (failed, "### Regressions" in (hub.temp / "summary").read_text())
    assert seen == {"lib/a": (["Verify"], True), "lib/b": (["Verify"], True), "lib/c": ([], False)}
    assert re.fullmatch("    ✓ green +lib/c .*\n", (hub.temp / "summary").read_text())

    assert hub.run("nightly") == []
    (fixes, _), (issue, report), (refactor, reason) = hub.posts().items()
    assert fixes.startswith("pr create --base main --head tdad/fixes/4-1 --title fix: ")
    assert hub.remote.git("log", "--format=%s", "main..tdad/fixes/4-1") == 'fix(lib): restore "a"\n'
    assert issue.startswith("issue create --label tdad")
    assert "`lib/b`" in report.split("### Regressions")[1]
    assert re.search("(?m)^    needs you +lib/b .*ask @someone", report)
    branch = re.fullmatch(r"pr create --base main --head (\S+) --title refactor\(lib\): c",
                          refactor)[1]
    assert hub.remote.git("diff", "--name-only", "main", branch) == "src/c.js\n"
    assert reason.startswith("    See #1\n")
    assert agent.note("token") == ""
    assert hub.remote.git("rev-parse", "main") == folder.git("rev-parse", "main")

    calls = agent.calls()
    (hub.bin / "pr").write_text(f"tdad/fixes/4-1\n{branch}")
    assert (hub.run("nightly"), hub.posts(), agent.calls()) == ([], {}, calls)

    (hub.bin / "pr").write_text(branch)
    (hub.bin / "issue").write_text("12")
    agent.on("a-fix", 'echo "STUCK: I tried $ANTHROPIC_API_KEY" > "$TDAD_DONE_FILE"')
    assert hub.run("nightly") == []
    (comment, report), = hub.posts().items()
    assert comment == "issue comment 12" and "2 regressions" in report
    assert "I tried [masked]" in report and KEY not in report
    agent.on("a-fix", agent.build("a"))

    service = (SOURCE / "docs/ci/tdad-nightly@.service").read_text()
    for command in re.findall("(?m)^ExecStart=(.*)", service):
        status = subprocess.run(shlex.split(command), cwd=folder.root, env=hub.env).returncode
        assert status in (0, int(re.search("SuccessExitStatus=(.*)", service)[1]))
    assert subjects(folder)[-1] == 'fix(lib): restore "a"'
    assert [each["decision"] for each in folder.status()["features"]] == [None, "stuck", "refactor"]
