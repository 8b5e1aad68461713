"""A project in a scratch folder, driven through the real `tdad`."""

import json
import os
import shutil
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TDAD_BUILD_DIR", SOURCE / "_build/test")).resolve()
TDAD = BUILD / "src/tdad"
TDAD_DESKTOP = BUILD / "src/tdad-desktop"
NODE_MODULES = SOURCE / "node_modules"


class Project:
    def __init__(self, root, env):
        self.root = root
        self.env = dict(env)
        self.started = []
        self.challenges = False
        root.mkdir(parents=True, exist_ok=True)

    def speak_german(self, scratch):
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", scratch / "de_DE.UTF-8"],
                       check=True)
        self.env |= {"LOCPATH": str(scratch), "LANG": "de_DE.UTF-8"}

    def start(self, *args, **options):
        """Starts tdad without waiting. It is killed when the test ends."""
        process = subprocess.Popen(
            [TDAD, *args], cwd=self.root, env=self.env, text=True, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        self.started.append(process)
        return process

    def tdad(self, *args, exits=0):
        process = self.start(*args)
        out, err = process.communicate()
        assert process.returncode == exits, f"tdad {args} exited {process.returncode}\n{out}\n{err}"
        return subprocess.CompletedProcess(args, process.returncode, out, err)

    def git(self, *args):
        return subprocess.run(["git", *args], cwd=self.root, env=self.env, text=True, check=True,
                              stdout=subprocess.PIPE).stdout

    def status(self, exits=0):
        return json.loads(self.tdad("status", "--json", exits=exits).stdout)

    def feature(self, key):
        return next(each for each in self.status()["features"] if each["key"] == key)

    def write(self, path, content):
        """Writes text, bytes, or anything else as JSON."""
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, indent=2, ensure_ascii=False)
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def read_json(self, path):
        return json.loads(self.read(path))

    def configure(self, **sections):
        """Replaces sections of config.json. Most scripted agents know three steps, and their tests
        count them, so a project with an agent has no challenge unless `challenges` is set."""
        path = ".tdad/config.json"
        config = self.read_json(path) if (self.root / path).exists() else {"version": 1}
        config |= sections
        if "agent" in config and not self.challenges:
            config["autopilot"] = {"steps": ["bdd", "tests", "fix"]} | config.get("autopilot", {})
        self.write(path, config)

    def install_playwright(self):
        """Shares this checkout's copy, in a folder that `node_modules/` in .gitignore covers."""
        (self.root / "node_modules").mkdir(exist_ok=True)
        for package in ("@playwright", "playwright", "playwright-core"):
            (self.root / "node_modules" / package).symlink_to(NODE_MODULES / package)

    def own_playwright(self):
        """Makes the top package a copy, which a test may then damage."""
        (self.root / "node_modules/@playwright").unlink()
        shutil.copytree(NODE_MODULES / "@playwright", self.root / "node_modules/@playwright")

    def close(self):
        for process in self.started:
            if process.poll() is None:
                process.kill()
                process.communicate()
