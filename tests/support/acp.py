"""A scripted agent behind the Agent Client Protocol."""

import json
import shlex
import shutil
from pathlib import Path

from support.builder import Builder
from support.site import commit_all


def install_server(folder, turn="work()"):
    """Returns the command of an agent that does each turn with that JavaScript."""
    shutil.copy(Path(__file__).with_name("acp-agent.cjs"), folder)
    (folder / "acp.js").write_text(turn)
    return shlex.join(["node", str(folder / "acp-agent.cjs"), str(folder)])


def install(project, name, command):
    """Puts a program of that name on the project's PATH."""
    program = project.root.parent / "bin" / name
    project.write(program, f"#!/bin/sh\nexec {command}\n")
    program.chmod(0o755)
    project.env["PATH"] += f":{program.parent}"


class AcpBuilder(Builder):
    def prepare(self, turn, **settings):
        """Plans the feature lib/a."""
        self.plan("a")
        self.project.configure(agent={"protocol": "acp",
                                      "command": install_server(self.home, turn), **settings})
        commit_all(self.project)

    def traffic(self):
        return [json.loads(line) for line in (self.note("traffic") or "").splitlines()]

    def methods(self):
        return [message["method"] for message in self.traffic() if "method" in message]
