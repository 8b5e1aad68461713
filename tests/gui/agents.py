"""Agents for the tests, which go on only when a test lets them."""

import json
from pathlib import Path

# Waits before each fix for a line from its terminal, then hands over to the example's replay.
GATED_REPLAY = """
if [ "$TDAD_STEP" = fix ]; then
  echo $$ > "$HOME/agent-pid"
  echo "Type a line to go on."
  read -r line
  echo "$line $(stty size)" >> "$HOME/typed"
fi
exec node .tdad/replay/replay.mjs
"""


class GatedReplay:
    def __init__(self, project):
        self.home = Path(project.env["HOME"])
        script = self.home / "gated-replay.sh"
        script.write_text(GATED_REPLAY)
        project.configure(agent={"command": f"sh {json.dumps(str(script))}"})
        project.git("commit", "-qam", "Gate the replay")

    def _read(self, name):
        file = self.home / name
        return file.read_text() if file.exists() else ""

    def is_waiting(self):
        pid = self._read("agent-pid").strip()
        return bool(pid) and Path("/proc", pid).exists()

    def typed(self):
        """Each line that it read, followed by its terminal's rows and columns at that time."""
        return [line.split() for line in self._read("typed").splitlines()]
