"""The smallest web app, whose features are text files, and an agent that follows a script."""

import shlex
from pathlib import Path

from support.waiting import wait_for

SERVER = """\
const { readFile } = require('node:fs');
require('node:http').createServer((request, response) => {
  console.log(request.method, request.url);
  readFile(`public${request.url}`, 'utf8', (error, text) => {
    const type = request.url.endsWith('.html') ? 'text/html' : 'text/plain';
    response.writeHead(error ? 404 : 200, { 'content-type': type }).end(error ? 'missing' : text);
  });
}).listen(process.env.PORT, '127.0.0.1');
"""

IMPORT = "import { test, expect } from '../../../tdad-fixtures.js';\n"


# As much of Playwright's interface as check_for() uses, on Node's own runner.
NODE_FIXTURES = """\
import assert from 'node:assert';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { test as nodeTest } from 'node:test';

const get = (path) => new Promise((resolve, reject) => {
  http.get(new URL(path, process.env.TDAD_URL_UI), { agent: false },
    (response) => resolve({ text: () => text(response) })).on('error', reject);
});
export const test = (title, body) => nodeTest(title, () => body({ request: { get } }));
export const expect = (actual) => ({ toBe: (wanted) => assert.strictEqual(actual, wanted) });
"""


def spec_for(name):
    return f"Feature: {name}\n  Scenario: [API] It serves {name}\n    Then I get {name}\n"


def check_for(name, title=None):
    return f"""\
test('{title or f"[API-001] It serves {name}"}', async ({{ request }}) => {{
  const response = await request.get('/{name}.txt');
  expect(await response.text()).toBe('{name}');
}});
"""


def tests_for(name):
    return IMPORT + check_for(name)


tests_for.__test__ = False


def path_of(name, ending):
    return f".tdad/workflows/site/{name}/{name}{ending}"


def set_up_site(project, runner="playwright"):
    """With the runner "node", the same tests take a quarter of the time."""
    project.write("server.cjs", SERVER)
    project.write(".gitignore", "node_modules/\n")
    project.configure(servers={"ui": {"command": "node server.cjs"}})
    if runner == "playwright":
        project.write("package.json", {"private": True})
        project.install_playwright()
    else:
        project.write("package.json", {"private": True, "type": "module"})
        project.write(".tdad/tdad-fixtures.js", NODE_FIXTURES)
        project.configure(test={"runner": runner})
    project.git("init", "--quiet", "--initial-branch=main")
    commit_all(project)


def commit_all(project, message="start"):
    project.git("add", "--all")
    project.git("commit", "--quiet", "-m", message)


def add_feature(project, name, tests=None, built=False):
    """Adds site/NAME with a spec and tests."""
    project.tdad("add", name, "--folder", "site")
    project.write(path_of(name, ".feature"), spec_for(name))
    project.write(path_of(name, ".test.js"), tests or tests_for(name))
    if built:
        project.write(f"public/{name}.txt", name)


def put(path, text):
    """A shell line that writes a file."""
    folder = shlex.quote(str(Path(path).parent))
    return f"mkdir -p {folder}; printf %s {shlex.quote(text)} > {shlex.quote(path)}\n"


def answer(text):
    return f'printf %s {shlex.quote(text)} > "$TDAD_DONE_FILE"\n'


class Agent:
    """Does each step honestly, unless told otherwise. Its own files lie outside the project."""

    def __init__(self, project):
        self.project = project
        self.home = project.root.parent / "agent"
        self.home.mkdir()
        (self.home / "calls").touch()
        (self.home / "agent.sh").write_text("""\
AGENT=$(dirname "$0"); name=${TDAD_FEATURE##*/}; call=$name-$TDAD_STEP-$TDAD_ATTEMPT
echo "$call" >> "$AGENT/calls"
cp "$TDAD_TASK_FILE" "$AGENT/$call.md"
for script in "$AGENT/$call.sh" "$AGENT/$name-$TDAD_STEP.sh"; do
  if [ -f "$script" ]; then . "$script"; exit; fi
done
""")
        self.command = f"sh {shlex.quote(str(self.home / 'agent.sh'))}"
        shared = [str(self.home), *filter(None, [project.env.get("CODE_CACHE")])]
        project.configure(agent={"command": self.command}, sandbox={"write": shared})

    def plan(self, *names):
        """Adds unwritten features, which this agent knows how to build."""
        for name in names:
            self.project.tdad("add", name, "--folder", "site")
            self.on(f"{name}-bdd", put(path_of(name, ".feature"), spec_for(name)))
            self.on(f"{name}-tests", put(path_of(name, ".test.js"), tests_for(name)))
            self.on(f"{name}-fix", put(f"public/{name}.txt", name))

    def hold(self, call, then=""):
        """Makes that step wait until release(call)."""
        self.on(call, f'touch "$AGENT/{call}.held"\n'
                f'until [ -f "$AGENT/{call}.go" ]; do sleep 0.05; done\n{then}')

    def wait_until_held(self, call):
        wait_for((self.home / f"{call}.held").exists, call)

    def release(self, call):
        (self.home / f"{call}.go").touch()

    def on(self, call, script):
        """`call` is NAME-STEP, or NAME-STEP-ATTEMPT for one attempt only."""
        (self.home / f"{call}.sh").write_text(script)

    def calls(self):
        return (self.home / "calls").read_text().split()

    def prompt(self, call):
        return (self.home / f"{call}.md").read_text()

    def note(self, name):
        """What a script wrote to $AGENT/NAME, or None."""
        file = self.home / name
        return file.read_text().strip() if file.exists() else None


def is_running(pid):
    try:
        return Path(f"/proc/{pid or 0}/stat").read_text().rsplit(") ", 1)[1][0] != "Z"
    except OSError:
        return False


def processes_in(folder):
    """The command lines of the processes that work in the folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cwd").readlink().is_relative_to(folder):
                found.append((process / "cmdline").read_text(errors="replace"))
        except OSError:
            pass
    return found


def subjects(project):
    return project.git("log", "--reverse", "--format=%s").splitlines()


def files_of(project, commit="HEAD"):
    return project.git("show", "--name-only", "--format=", commit).split()


def meet(name, other):
    """Shell lines that wait until the other feature's agent is at the same step."""
    return f'touch "$AGENT/at-{name}"; until [ -f "$AGENT/at-{other}" ]; do sleep 0.05; done\n'
