"""How each agent program is pointed at the mock model, and what its tools are called.

To add one: pin it in package.json, and add a class to DIALECTS. The head of mock-model.mjs has the
settings.
"""

import json
import time


class Dialect:
    protocol = None
    least_node = 18
    no_credit = {"status": 402}

    def impatient(self, url):
        """As settings(), but it soon gives up a request that fails."""
        return self.settings(url)

    @property
    def program(self):
        return self.preset


class ClaudeCode(Dialect):
    preset = "claude"
    label = "Claude Code"
    keeps_to_the_list = True
    model = None
    trust_keys = ("Down", "Return")
    state = ".claude/"
    home_settings = ".claude/settings.json"
    project_settings = ".claude/settings.local.json"
    no_credit = {"status": 400, "body": {"type": "error", "error": {
        "type": "invalid_request_error",
        "message": "Your credit balance is too low to access the Anthropic API."}}}

    def impatient(self, url):
        variables, files = self.settings(url)
        return variables | {"CLAUDE_CODE_MAX_RETRIES": "0"}, files

    def settings(self, url):
        """Its variables, and the files in its home."""
        return {"ANTHROPIC_BASE_URL": url, "CLAUDE_CODE_OAUTH_TOKEN": "made-up-key",
                "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}, {
            ".claude.json": json.dumps({"hasCompletedOnboarding": True,
                                        "fullscreenUpsellSeenCount": 99})}

    def write(self, path, content, old=None):
        # It refuses to overwrite a file that it has not read.
        return [{"tool": "Read", "args": {"file_path": path}},
                {"tool": "Write", "args": {"file_path": path, "content": content}}]

    def read(self, path):
        return {"tool": "Read", "args": {"file_path": path}}

    def shell(self, command):
        return {"tool": "Bash", "args": {"command": command}}

    def deny(self, url, program):
        """The files in its home, with a rule against that program."""
        return {self.home_settings: json.dumps({"permissions": {"deny": [f"Bash({program}:*)"]}})}

    def log_in(self, url, key):
        """As settings(), but with the login in a file, where the program itself would put it."""
        variables, files = self.settings(url)
        del variables["CLAUDE_CODE_OAUTH_TOKEN"]
        return variables, files | {".claude/.credentials.json": json.dumps({"claudeAiOauth": {
            "accessToken": key, "refreshToken": "made-up", "scopes": ["user:inference"],
            "expiresAt": int(time.time() + 86400) * 1000}})}

    def limit(self):
        prefix = "anthropic-ratelimit-unified-"
        return {"status": 429, "headers": {prefix + "status": "rejected",
                                           prefix + "reset": str(int(time.time()) + 7200),
                                           prefix + "representative-claim": "five_hour"}}


class Gemini(Dialect):
    preset = "gemini"
    label = "Gemini CLI"
    keeps_to_the_list = True
    model = "gemini-2.5-pro"
    trust_keys = ()
    state = ".gemini/"
    home_settings = ".gemini/settings.json"
    project_settings = ".gemini/settings.json"

    def impatient(self, url):
        variables, files = self.settings(url)
        settings = json.loads(files[self.home_settings])
        settings["general"]["maxAttempts"] = 1
        return variables, {self.home_settings: json.dumps(settings)}

    def settings(self, url):
        settings = {"security": {"auth": {"selectedType": "gemini-api-key"}},
                    "privacy": {"usageStatisticsEnabled": False},
                    "general": {"enableAutoUpdate": False}}
        return ({"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "made-up-key"},
                {".gemini/settings.json": json.dumps(settings)})

    def write(self, path, content, old=None):
        return [{"tool": "write_file", "args": {"file_path": path, "content": content}}]

    def read(self, path):
        return {"tool": "read_file", "args": {"file_path": path}}

    def shell(self, command):
        return {"tool": "run_shell_command", "args": {"command": command}}

    def deny(self, url, program):
        return {".gemini/policies/mine.toml": f"""\
[[rule]]
toolName = "run_shell_command"
commandPrefix = "{program}"
decision = "deny"
priority = 100
"""}

    def log_in(self, url, key):
        return {"GOOGLE_GEMINI_BASE_URL": url}, self.settings(url)[1] | {
            ".gemini/.env": f"GEMINI_API_KEY={key}\n"}

    def limit(self):
        details = [{"@type": "type.googleapis.com/google.rpc.QuotaFailure",
                    "violations": [{"quotaId": "RequestsPerDay"}]}]
        return {"status": 429, "body": {"error": {"code": 429, "message": "x", "details": details}}}


class Codex(Dialect):
    preset = "codex"
    label = "Codex"
    keeps_to_the_list = False
    model = "gpt-5.5"
    trust_keys = ("Return",)
    state = ".codex/"
    home_settings = ".codex/config.toml"
    project_settings = ".codex/config.toml"
    no_credit = {"status": 429, "body": {"error": {"type": "insufficient_quota",
                                                   "code": "insufficient_quota"}}}

    def impatient(self, url):
        variables, files = self.settings(url)
        return variables, {self.home_settings: files[self.home_settings]
                           + "request_max_retries = 0\nstream_max_retries = 0\n"}

    def settings(self, url):
        return {"MOCK_KEY": "made-up-key"}, {".codex/config.toml": f"""\
model_provider = "mock"
check_for_update_on_startup = false
notice.model_migrations = {{ "{self.model}" = "gpt-6-sol" }}
analytics.enabled = false
[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
"""}

    def write(self, path, content, old=None):
        lines = "".join(f"+{line}\n" for line in content.splitlines())
        return [{"tool": "apply_patch",
                 "input": f"*** Begin Patch\n*** Add File: {path}\n{lines}*** End Patch\n"}]

    def read(self, path):
        return self.shell(f"sed -n 1,200p {path}")

    def shell(self, command):
        return {"tool": "exec_command", "args": {"cmd": command, "yield_time_ms": 30000}}

    def deny(self, url, program):
        return {".codex/rules/mine.rules":
                f'prefix_rule(pattern = ["{program}"], decision = "forbidden")\n'}

    def log_in(self, url, key):
        config = self.settings(url)[1][self.home_settings]
        return {}, {self.home_settings: config.replace('env_key = "MOCK_KEY"',
                                                       "requires_openai_auth = true"),
                    ".codex/auth.json": json.dumps({"OPENAI_API_KEY": key})}

    def limit(self):
        return {"status": 429, "body": {"error": {
            "type": "usage_limit_reached", "plan_type": "plus",
            "resets_at": int(time.time()) + 7200}}}


class OpenCode(Dialect):
    preset = "opencode"
    label = "OpenCode"
    keeps_to_the_list = True
    model = "mock/m"
    trust_keys = ()
    state = ".local/share/opencode/"
    home_settings = ".config/opencode/opencode.json"
    project_settings = ".opencode/opencode.json"

    def settings(self, url):
        provider = {"npm": "@ai-sdk/openai-compatible", "models": {"m": {}},
                    "options": {"baseURL": f"{url}/v1", "apiKey": "made-up-key"}}
        off = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
        return ({f"OPENCODE_DISABLE_{name}": "1" for name in off} | {"npm_config_offline": "true"},
                {".config/opencode/opencode.json": json.dumps(
                    {"$schema": "https://opencode.ai/config.json",
                     "provider": {"mock": provider}})})

    def write(self, path, content, old=None):
        return [{"tool": "write", "args": {"filePath": path, "content": content}}]

    def read(self, path):
        return {"tool": "read", "args": {"filePath": path}}

    def shell(self, command):
        return {"tool": "bash", "args": {"command": command}}

    def deny(self, url, program):
        config = json.loads(self.settings(url)[1][self.home_settings])
        rules = {"permission": {"bash": {"*": "ask", f"{program} *": "deny"}}}
        return {self.home_settings: json.dumps(config | rules)}

    def log_in(self, url, key):
        variables, files = self.settings(url)
        return variables, {
            self.home_settings: files[self.home_settings].replace(', "apiKey": "made-up-key"', ""),
            ".local/share/opencode/auth.json": json.dumps({"mock": {"type": "api", "key": key}})}

    def limit(self):
        return {"status": 429, "headers": {"retry-after": "7200"},
                "body": {"error": {"message": "The usage limit has been reached"}}}


class Copilot(Dialect):
    preset = "copilot"
    label = "Copilot CLI"
    keeps_to_the_list = True
    model = "mock"
    trust_keys = ("Return",)
    state = ()
    home_settings = ".copilot/settings.json"
    project_settings = ".github/hooks/mine.json"

    def settings(self, url):
        return {"COPILOT_PROVIDER_BASE_URL": f"{url}/v1", "COPILOT_PROVIDER_API_KEY": "made-up-key",
                "COPILOT_OFFLINE": "true", "COPILOT_AUTO_UPDATE": "false"}, {}

    def write(self, path, content, old=None):
        if old is None:
            return [{"tool": "create", "args": {"path": path, "file_text": content}}]
        return [{"tool": "edit", "args": {"path": path, "old_str": old, "new_str": content}}]

    def read(self, path):
        return {"tool": "view", "args": {"path": path}}

    def deny(self, url, program):
        """It has no setting for that, so its users write a hook."""
        hook = {"type": "command", "bash": "sh ~/scripts/deny.sh"}
        answer = json.dumps({"permissionDecision": "deny", "permissionDecisionReason": "not that"})
        return {".copilot/hooks/mine.json": json.dumps({"version": 1,
                                                        "hooks": {"preToolUse": [hook]}}),
                "scripts/deny.sh": f"! grep -q '{program} ' || echo '{answer}'\n"}

    def log_in(self, url, key):
        """Only GitHub's own service takes the login in its file, so this is a provider's key."""
        return self.settings(url)[0] | {"COPILOT_PROVIDER_API_KEY": key}, {
            ".copilot/config.json": "{}", self.home_settings: "{}"}

    def shell(self, command):
        return {"tool": "bash",
                "args": {"command": command, "description": "Run it", "initial_wait": 120}}

    def limit(self):
        return {"status": 429, "headers": {"retry-after": "7200"}}


class ClaudeAcp(ClaudeCode):
    preset = "claude-acp"
    program = "claude-agent-acp"
    model = "sonnet"


class CodexAcp(Codex):
    preset = "codex-acp"
    least_node = 22


class Qwen(Gemini):
    preset = "qwen"
    model = "mock"
    least_node = 22

    def settings(self, url):
        return {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": "made-up-key"}, {
            ".qwen/settings.json": json.dumps({"security": {"auth": {"selectedType": "openai"}},
                                               "privacy": {"usageStatisticsEnabled": False}})}

    def write(self, path, content, old=None):
        # It takes only absolute paths, and refuses to overwrite a file that it has not read.
        path = f"{{cwd}}/{path}"
        return [self.read(path), *super().write(path, content)]

    def log_in(self, url, key):
        return {"OPENAI_BASE_URL": f"{url}/v1"}, self.settings(url)[1] | {
            ".qwen/.env": f"OPENAI_API_KEY={key}\n"}


class OpenCodeAcp(OpenCode):
    protocol = "acp"


class CopilotAcp(Copilot):
    protocol = "acp"


DIALECTS = [ClaudeCode(), Gemini(), Codex(), OpenCode(), Copilot()]
# Gemini CLI speaks the protocol in every unattended test that gives it no hook.
ACP_DIALECTS = [ClaudeAcp(), CodexAcp(), Qwen(), OpenCodeAcp(), CopilotAcp()]
