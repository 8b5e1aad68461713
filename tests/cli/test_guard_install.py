"""`tdad guard install`, `uninstall` and `setup`."""

import json
import subprocess

import pytest

from support.hooks import EVENTS, Conversation
from support.project import TDAD

CLAUDE = ".claude/settings.json"
GEMINI = ".gemini/settings.json"


def files_of(project):
    return {str(path.relative_to(project.root)): path.is_file() and path.read_bytes()
            for path in project.root.rglob("*")}


@pytest.mark.parametrize("agent", EVENTS)
def test_install_twice_and_uninstall(folder, agent):
    folder.tdad("guard", "install", agent)
    installed = files_of(folder)

    assert "already" in folder.tdad("guard", "install", agent).stdout
    assert files_of(folder) == installed
    status = json.loads(folder.tdad("guard", "status", "--json").stdout)
    [entry] = [each for each in status["agents"] if each["installed"]]
    assert entry["agent"] == agent
    for event in EVENTS[agent].split():
        assert (f"'{event}'" if agent == "opencode" else f"{TDAD} hook {agent} {event}"
                ) in folder.read(entry["file"])

    folder.tdad("guard", "uninstall", agent)
    assert files_of(folder) == {}


def test_keeps_everything_else(folder):
    theirs = {"matcher": "Bash", "hooks": [{"type": "command", "command": "./check é"}]}
    settings = {"$schema": "https://example.invalid/a", "hooks": {"PreToolUse": [theirs]},
                "permissions": {"allow": ["Bash(npm test:*)"], "deny": []}, "ratio": 0.1}
    text = json.dumps(settings, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    folder.write(CLAUDE, text)

    folder.tdad("guard", "install", "claude")
    assert folder.read_json(CLAUDE)["permissions"] == settings["permissions"]
    folder.env["PATH"] += f":{TDAD.parent}"
    folder.tdad("guard", "install", "claude", "--allow")

    merged = folder.read_json(CLAUDE)
    first, ours = merged["hooks"]["PreToolUse"]
    assert (first, ours["hooks"][0]["command"]) == (theirs, "tdad hook claude PreToolUse")
    assert merged["permissions"]["allow"] == [f"Bash({command}:*)" for command in (
        "npm test", "tdad guard status", "tdad guard setup", "tdad run", "node --test")]
    folder.tdad("guard", "uninstall", "claude")
    assert folder.read(CLAUDE) == text


def test_geminis_comments_and_a_huge_number_are_kept(folder):
    text = '{\r\n\t// "mine", see https://x\r\n\t"id": 12345678901234567890 /* ,} */\r\n}\r\n'
    folder.write(GEMINI, text)
    folder.tdad("guard", "install", "gemini")
    assert "hook gemini BeforeTool" in folder.read(GEMINI)
    folder.tdad("guard", "uninstall", "gemini")
    assert folder.read(GEMINI) == text

    folder.write(GEMINI, '{"a": 1, // mine\n}')
    assert "trailing commas" in folder.tdad("guard", "install", "gemini", exits=2).stderr


def test_leaves_alone_what_the_agent_could_not_read(folder):
    for text, cause in (('{"a": ', "cut off"), ('{} // mine', "comments"), ("[]", "JSON object"),
                        ('{"hooks": []}', "“hooks”"), ('{"hooks": {"Stop": 1}}', "“Stop”")):
        folder.write(CLAUDE, text)
        complaint = folder.tdad("guard", "install", "claude", exits=2).stderr
        assert CLAUDE in complaint and cause in complaint
        assert folder.read(CLAUDE) == text

    folder.write(".opencode/plugins/tdad-guard.js", "mine")
    folder.tdad("guard", "install", "opencode", exits=2)
    folder.tdad("guard", "uninstall", "opencode")
    assert folder.read(".opencode/plugins/tdad-guard.js") == "mine"
    assert "claude, gemini" in folder.tdad("guard", "install", "aider", exits=2).stderr


def test_a_folder_below_a_checkout_of_dotfiles_is_its_own_project(folder):
    folder.git("init", "-q")
    folder.write("shop/index.js", "")

    subprocess.run([TDAD, "guard", "install", "claude"], cwd=folder.root / "shop", check=True,
                   env=folder.env | {"HOME": str(folder.root)})

    assert (folder.root / "shop" / CLAUDE).exists() and not (folder.root / CLAUDE).exists()


def test_setup_gives_a_project_a_runner(folder):
    folder.write("package.json", {"name": "a", "scripts": {"test": "echo no test specified"}})
    folder.write("src/a.js", "")
    claude = Conversation(folder)
    assert "tdad guard setup" in claude.denial("src/a.js")
    before = files_of(folder)
    assert "Would write" in folder.tdad("guard", "setup", "--dry-run").stdout
    assert files_of(folder) == before

    assert "--coverage" in folder.tdad("guard", "setup").stdout

    script = folder.read_json("package.json")["scripts"]["test"]
    assert subprocess.check_output(script, shell=True, cwd=folder.root, env=folder.env) == b".\n"
    assert "tdad guard setup" not in claude.denial("src/a.js")
    assert "Wrote" not in folder.tdad("guard", "setup").stdout
    folder.tdad("guard", "setup", "--coverage", "85")
    assert "--lines 85" in folder.read_json("package.json")["scripts"]["test:coverage"]


@pytest.mark.parametrize("files, says, path, holds", [
    ({"src/a.tsx": "", "yarn.lock": ""}, "yarn add -D vitest", "package.json", "--bail=1"),
    ({"package.json": {"scripts": {"test": "jest -i"}}}, "already uses", "package.json", "jest -i"),
    ({"shop/a.py": "", "shop/b.py": "", "static/a.js": ""}, "pytest", "pytest.ini", "-q -x"),
    ({"pyproject.toml": "[tool.pytest.ini_options]"}, "left alone", "tests/test_example.py", "def"),
    ({"go.mod": "module a"}, "nothing to configure", "go.mod", "module a"),
])
def test_setup_looks_at_the_codebase(folder, files, says, path, holds):
    for name, content in files.items():
        folder.write(name, content)

    assert says in folder.tdad("guard", "setup").stdout
    assert holds in folder.read(path)
