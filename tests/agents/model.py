"""The mock model, running a script."""

import json
import subprocess
from pathlib import Path

SERVER = Path(__file__).with_name("mock-model.mjs")


class Model:
    def __init__(self, folder, env, steps):
        script = folder / "steps.json"
        script.write_text(json.dumps(steps))
        self.log = folder / "requests.jsonl"
        self.log.touch()
        self.process = subprocess.Popen(["node", SERVER, "--script", script, "--log", self.log],
                                        env=env, text=True, stdout=subprocess.PIPE)
        self.url = self.process.stdout.readline().strip()
        assert self.url, "the mock model did not start"

    def read_log(self):
        """Without a last line that is still being written."""
        return [json.loads(line) for line in self.log.read_bytes().split(b"\n")[:-1]]

    def requests(self):
        return [line["body"] for line in self.read_log()]

    def keys(self):
        """Those that its requests came with."""
        return {line["key"].removeprefix("Bearer ") for line in self.read_log() if "key" in line}

    def close(self):
        self.process.terminate()
        self.process.communicate()
