"""Plays an agent's side of its hooks, with the payloads in tests/guard/payloads."""

import json
import subprocess
from collections import namedtuple

from support.project import SOURCE, TDAD

CLAUDE_EVENTS = "SessionStart UserPromptSubmit PreToolUse PostToolUse Stop SessionEnd"
EVENTS = {
    "claude": CLAUDE_EVENTS,
    "codex": CLAUDE_EVENTS,
    "gemini": "SessionStart BeforeAgent BeforeTool AfterTool AfterAgent SessionEnd",
    "copilot": "sessionStart userPromptSubmitted preToolUse postToolUse agentStop sessionEnd",
    "cursor": "sessionStart beforeSubmitPrompt preToolUse postToolUse stop sessionEnd",
    "opencode": "session.created chat.message tool.execute.before tool.execute.after session.idle "
                "session.deleted",
}
MOMENTS = ("session-start", "prompt", "pre", "post", "stop", "session-end")

Answer = namedtuple("Answer", "refusal context")


def read_answer(agent, moment, answer):
    """Takes from the JSON only what that agent would."""
    inner = answer.get("hookSpecificOutput", {})
    if agent == "cursor":
        if moment == "pre":
            assert answer["permission"] == ("deny" if "agent_message" in answer else "allow")
        return Answer(answer.get("agent_message" if moment == "pre" else "followup_message"),
                      answer.get("additional_context", ""))
    if agent in ("copilot", "opencode"):
        inner = answer
    if moment == "stop" or agent in ("gemini", "opencode"):
        refuses = answer.get("decision") == ("block" if moment == "stop" else "deny")
        refusal = answer["reason"] if refuses else None
    else:
        assert inner.get("permissionDecision") in ("deny", None)
        refusal = inner["permissionDecisionReason"] if "permissionDecision" in inner else None
    return Answer(refusal, inner.get("additionalContext", answer.get("systemMessage", "")))


class Conversation:
    def __init__(self, project, agent="claude", **overrides):
        self.project = project
        self.agent = agent
        self.overrides = overrides
        self.payloads = json.loads((SOURCE / f"tests/guard/payloads/{agent}.json").read_text())

    def format(self, name, path=""):
        text = json.dumps(self.payloads[name] | self.overrides)
        if path.startswith("/"):
            text = text.replace("/project/new.txt", "new.txt")
        text = text.replace("/project", json.dumps(str(self.project.root))[1:-1])
        return text.replace("new.txt", path).replace("src/a.txt", path)

    def send_bytes(self, moment, payload):
        event = EVENTS[self.agent].split()[MOMENTS.index(moment)]
        hook = subprocess.run([TDAD, "hook", self.agent, event], cwd=self.project.root,
                              env=self.project.env, input=payload, capture_output=True)
        assert (hook.returncode, hook.stderr) == (0, b"")
        return read_answer(self.agent, moment, json.loads(hook.stdout or "{}"))

    def send(self, name, path=""):
        moment = next(each for each in MOMENTS if name.startswith(each))
        return self.send_bytes(moment, self.format(name, path).encode())

    def denial(self, path):
        return self.send("pre-write", path).refusal

    def write(self, path, text):
        """Must be allowed. Returns what the guard says afterwards."""
        kind = "edit" if (self.project.root / path).exists() else "write"
        assert self.send(f"pre-{kind}", path).refusal is None
        self.project.write(path, text)
        return self.send(f"post-{kind}", path).context

    def shell(self, command):
        assert self.send("pre-shell").refusal is None
        subprocess.run(command, shell=True, cwd=self.project.root, env=self.project.env, check=True)
        return self.send_bytes(
            "post", self.format("post-shell").replace("make test", command).encode()).context

    def stop(self, again=False):
        return self.send("stop-again" if again else "stop").refusal


def node_test(module, *tests):
    """A test file for `node --test`, from pairs of a title and a condition on `it`."""
    return ("const { test } = require('node:test');\nconst assert = require('node:assert');\n"
            f"const it = require('{module}');\n"
            + "".join(f"test('{title}', () => assert({condition}));\n"
                      for title, condition in tests))
