"""How each agent program is pointed at the mock model, and what its tools are called.

To add one: pin it in package.json, and add a class like ClaudeCode to DIALECTS. The head of
mock-model.mjs has the settings.
"""

from collections import namedtuple

ToolResult = namedtuple("ToolResult", "text failed")


class ClaudeCode:
    preset = "claude"
    program = "claude"
    label = "Claude Code"
    login = {"ANTHROPIC_API_KEY": "made-up-key"}

    def variables(self, url):
        return {"ANTHROPIC_BASE_URL": url, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
                "CLAUDE_CODE_MAX_RETRIES": "0", "DISABLE_AUTOUPDATER": "1"}

    def read(self, path):
        return {"tool": "Read", "args": {"file_path": path}}

    def write(self, path, content):
        return {"tool": "Write", "args": {"file_path": path, "content": content}}

    def shell(self, command):
        return {"tool": "Bash", "args": {"command": command}}

    def tool_results(self, body):
        """Yields (step, result) for the calls that a request to the model reports on."""
        blocks = [block for message in body.get("messages", [])
                  if isinstance(message["content"], list) for block in message["content"]]
        calls = {block["id"]: {"tool": block["name"], "args": block["input"]}
                 for block in blocks if block["type"] == "tool_use"}
        for block in blocks:
            if block["type"] == "tool_result":
                yield (calls[block["tool_use_id"]],
                       ToolResult(str(block["content"]), block.get("is_error", False)))


DIALECTS = [ClaudeCode()]
