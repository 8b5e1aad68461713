"""A project whose app, tests, runner and agent are all tiny shell scripts. It is the quickest way
to land many features, and it logs each run of a test file."""

import shlex

from support.site import Agent, commit_all
from support.waiting import wait_for

RUNNER = """\
AGENT={home}; export AGENT; name=${{1##*/}}; name=${{name%.test.sh}}; fault=
echo "$name ${{PWD##*/}}" >> "$AGENT/runs"
{pause}
sh "$1" || fault='<failure message="not ok"/>'
echo "<testsuite><testcase name='It works'>$fault</testcase></testsuite>" > "$2"
[ -z "$fault" ]
"""


def file_of(name, ending=".test.sh"):
    return f".tdad/workflows/app/{name}/{name}{ending}"


def spec_of(name):
    return f"Feature: {name}\n  Scenario: It works\n    Then it holds\n"


def check_of(name):
    return f"grep -qs ok src/{name}.sh\n"


def write(path, text):
    return f'mkdir -p "$(dirname {path})"; printf %s {shlex.quote(text)} > {path}\n'


def build(name):
    return write(f"src/{name}.sh", "# ok\n")


class Scripts(Agent):
    def __init__(self, project, features, built=(), seconds=0, **autopilot):
        """`features` maps each name to its prerequisites. Those in `built` work already."""
        super().__init__(project)
        (self.home / "runs").touch()
        project.write("run.sh", RUNNER.format(home=shlex.quote(str(self.home)),
                                              pause=f"sleep {seconds}" if seconds else ""))
        project.write(".gitignore", "data/\n")
        project.configure(test={"runner": "junit", "command": "sh run.sh {file} {report}"},
                          autopilot=autopilot)
        self.graph(features)
        for name in features:
            self.on(f"{name}-bdd", write(file_of(name, ".feature"), spec_of(name)))
            self.writes_test(name, check_of(name))
            self.on(f"{name}-fix", build(name))
        for name in built:
            project.write(file_of(name, ".feature"), spec_of(name))
            project.write(file_of(name), check_of(name))
            project.write(f"src/{name}.sh", "# ok\n")
        project.git("init", "--quiet", "--initial-branch=main")
        commit_all(project)

    def graph(self, features):
        nodes = [{"id": name, "workflowId": "app", "nodeType": "feature", "title": name,
                  "fileName": name, "dependencies": list(needed),
                  "position": {"x": 60 + 320 * (place % 3), "y": 60 + 180 * (place // 3)}}
                 for place, (name, needed) in enumerate(features.items())]
        folder = {"id": "app", "workflowId": "root", "nodeType": "folder", "title": "App",
                  "folderPath": "app", "position": {"x": 60, "y": 60}}
        for path, nodes in (("root", [folder]), ("app/app", nodes)):
            self.project.write(f".tdad/workflows/{path}.workflow.json",
                               {"version": "1.0", "nodes": nodes, "edges": []})

    def writes_test(self, name, text):
        self.on(f"{name}-tests", write(file_of(name), text))

    def prove(self, **tests):
        """Gives built features other tests, and makes all built ones green."""
        for name, text in tests.items():
            self.project.write(file_of(name), text)
        self.project.start("run").communicate()
        commit_all(self.project, "prove")
        (self.home / "runs").write_text("")

    def runs(self, name=None):
        """The test files that have run, each as its feature and its worktree."""
        lines = [tuple(line.split(" ", 1)) for line in self.note("runs").splitlines()]
        return [line for line in lines if name in (None, line[0])]

    def fixes(self):
        return [call for call in self.calls() if "-fix-" in call]

    def activities(self):
        return {each["key"][4:]: each["activity"] for each in self.project.status()["features"]}

    def wait_until_staged(self, *names):
        wait_for(lambda: {self.activities()[name] for name in names} == {"staged"}, "staging")


def held(name):
    """A test of that built feature which holds the full run, until release("full-run")."""
    return ('if [ "${PWD##*/}" = gate ]; then touch "$AGENT/full-run.held"\n'
            '  until [ -f "$AGENT/full-run.go" ]; do sleep 0.05; done\nfi\n' + check_of(name))


def fails_at(*numbers):
    """Test lines that fail at those of their runs in the gate, counted from 1."""
    return ('if [ "${PWD##*/}" = gate ]; then printf x >> "$AGENT/count"\n'
            '  read -r count < "$AGENT/count"\n'
            f'  case ${{#count}} in {"|".join(map(str, numbers))}) exit 1; esac\n'
            "fi\n")
