"""Changes of any content that wait for review, as a scripted fixer leaves them."""

from support.libraries import Node
from support.site import Agent, commit_all, put


class Changes:
    def __init__(self, project):
        self.project = project
        self.library = Node(project)
        self.agent = Agent(project)
        project.configure(autopilot={"review": ["diff"]})

    def plan(self, name, files, script=""):
        """`files` has the content of each path before and after; before, None is no file."""
        self.library.add(name, self.library.tests(name))
        for path, (before, after) in files.items():
            if before is not None:
                self.project.write(path, before)
            self.project.write(self.agent.home / name / path, after)
        self.agent.on(f"{name}-fix", put(f"src/{name}.js", "exports.add = (a, b) => a + b;\n")
                      + (f'cp -R "$AGENT/{name}/." .\n' if files else "") + script)

    def run(self):
        commit_all(self.project)
        self.project.tdad("autopilot", exits=1)
