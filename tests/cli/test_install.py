"""`tdad init` finding the runner, and `tdad doctor --install` with real npm and Playwright."""

import http.server
import io
import shutil
import threading
import zipfile

import pytest

from support.mutation import give_ast_grep
from support.project import NODE_MODULES, Project


def test_init_detects_the_runner(tmp_path, env):
    def package(**members):
        return {"package.json": members}

    both = {"jest": "1", "vitest": "1"}
    cases = [
        ({}, None),
        (package(devDependencies=both | {"@playwright/test": "1"}), None),
        (package(devDependencies=both) | {".tdad/playwright.config.js": ""}, None),
        (package(devDependencies=both, scripts={"test": "vitest run"}), "vitest"),
        (package(devDependencies={"mocha": "1"}) | {"requirements.txt": ""}, "mocha"),
        (package(scripts={"test": "tsc && node --import tsx --test"}), "node"),
        ({"package.json": "{ broken", "jest.config.ts": ""}, "jest"),
        ({"requirements-dev.txt": "pytest"}, "pytest"),
        ({"go.mod": ""}, "go"), ({"pom.xml": ""}, "junit"),
    ]
    for number, (files, runner) in enumerate(cases):
        project = Project(tmp_path / str(number), env)
        for path, content in files.items():
            project.write(path, content)
        project.tdad("init")
        assert project.read_json(".tdad/config.json").get("test", {}).get("runner") == runner, files


class Downloads(http.server.BaseHTTPRequestHandler):
    """Stands in for the host of Playwright's browsers."""

    def do_GET(self):
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as files:
            for path in ("chrome-linux64/chrome", "chrome-linux/chrome", "ffmpeg-linux",
                         "chrome-headless-shell-linux64/chrome-headless-shell",
                         "chrome-linux/headless_shell"):
                files.writestr(path, "#!/bin/sh\n")
        self.send_response(200)
        self.send_header("content-length", str(len(archive.getvalue())))
        self.end_headers()
        self.wfile.write(archive.getvalue())


@pytest.fixture
def download_host():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Downloads) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_doctor_installs_playwright_and_a_browser(project, tools, tmp_path, download_host):
    shutil.copytree(tools, tmp_path / "tools", symlinks=True)
    (tmp_path / "tools/chromium").unlink()
    project.env |= {"PATH": str(tmp_path / "tools"), "npm_config_offline": "true",
                    "PLAYWRIGHT_DOWNLOAD_HOST": download_host,
                    "PLAYWRIGHT_SKIP_VALIDATE_HOST_REQUIREMENTS": "1"}
    assert "tdad doctor --install" in project.tdad("doctor", exits=3).stdout
    assert not (project.root / "package.json").exists()
    assert "--save-dev --prefix . @playwright/test` failed" in project.tdad(
        "doctor", "--install", exits=3).stderr

    for name in ("@playwright", "playwright", "playwright-core"):
        shutil.copytree(NODE_MODULES / name, tmp_path / "vendor/node_modules" / name)
    project.write("package.json", {"devDependencies": {
        "@playwright/test": "file:../vendor/node_modules/@playwright/test"}})
    out = project.tdad("doctor", "--install").stdout
    assert "ast-grep is missing" in out
    give_ast_grep(project)
    assert "Playwright 1." in out and "ms-playwright/chromium-" in out
    assert project.tdad("doctor", "--install").stderr == ""
