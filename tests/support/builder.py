"""A scripted agent at work on a small Node.js library."""

from support.libraries import Node
from support.site import Agent, commit_all, put


class Builder(Agent):
    def __init__(self, project):
        self.lib = Node(project)
        super().__init__(project)
        commit_all(project)

    def plan(self, name, first="", then=""):
        """Adds a feature with tests. Its fix starts with the code `first`, and runs `then`."""
        self.lib.add(name, self.lib.tests(name))
        self.on(f"{name}-fix", self.build(name, first) + then)

    def plan_unwritten(self, name):
        self.lib.add(name)
        self.on(f"{name}-tests", put(self.lib.test_file(name), self.lib.tests(name)))
        self.on(f"{name}-fix", self.build(name))

    def build(self, name, first=""):
        return put(self.lib.app_file(name), self.lib.app(first=first))
