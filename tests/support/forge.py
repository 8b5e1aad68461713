"""Stands in for GitHub and GitLab on the loopback address, in front of a real bare repository whose
`main` refuses pushes.

`gh` and `glab` are small stand-ins too, unless TDAD_TEST_FORGE_PROGRAMS names a folder with the
real ones. Those then get a made-up token, and the stand-in as their proxy."""

import json
import os
import re
import shlex
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

TOKEN = "made-up-token"
USERS = {"maintainer": (1, "write", 30), "reader": (2, "read", 20), "stranger": (3, None, None)}
PROTECT_MAIN = """#!/bin/sh
while read -r old new ref; do
  echo "$ref" >> pushes
  [ "$ref" != refs/heads/main ] || { echo "main is protected"; exit 1; }
  [ ! -f refuses ] || { cat refuses; exit 1; }
done
"""
CLIENT = """
import os, socket, sys
_, port, start, api, endpoint, *rest = sys.argv
options = dict(zip(rest[::2], rest[1::2]))
body = open(options["--input"], "rb").read() if "--input" in options else b""
with socket.create_connection(("127.0.0.1", int(port))) as link:
    link.sendall((f"{options['--method']} {start}{endpoint} HTTP/1.0\\r\\n"
                  f"Authorization: {os.environ['GH_TOKEN']}\\r\\n"
                  f"Content-Length: {len(body)}\\r\\n\\r\\n").encode() + body)
    head, _, answer = link.makefile("rb").read().partition(b"\\r\\n\\r\\n")
sys.stdout.buffer.write(answer)
status = head.split()[1].decode()
sys.exit(None if status < "300" else f"Refused (HTTP {status})")
"""


class Handler(BaseHTTPRequestHandler):
    def serve(self):
        forge, address = self.server.forge, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        token = self.headers.get("Authorization", "") + self.headers.get("Private-Token", "")
        with forge.lock:
            status, answer = (401, {"message": "Bad credentials"}) if TOKEN not in token else (
                forge.answer(self.command, address.path, dict(parse_qsl(address.query)),
                             json.loads(body or "null")))
        is_log = isinstance(answer, str)
        data = (answer if is_log else json.dumps(answer)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/plain" if is_log else "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_PUT = serve

    def log_message(self, *_):
        pass


class Forge:
    """What people do on a forge. `pulls` is by number, from 1."""

    def __init__(self, project):
        self.project, self.pulls, self.ids = project, {}, count(5_000_000_001)
        self.lock, self.forbidden, self.clock = threading.RLock(), None, count(1)
        self.bare, self.clone = project.root.parent / "remote.git", project.root.parent / "mate"
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.forge = self
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

        url = f"https://{self.host}/acme/shop.git"
        project.git("clone", "--quiet", "--bare", ".", self.bare)
        (self.bare / "hooks/pre-receive").write_text(PROTECT_MAIN)
        (self.bare / "hooks/pre-receive").chmod(0o755)
        (self.bare / "pushes").touch()
        project.git("clone", "--quiet", self.bare, self.clone)
        project.git("remote", "add", "origin", url)
        project.git("config", f"url.{self.bare}.insteadOf", url)
        project.git("fetch", "--quiet")
        project.git("branch", "--quiet", "--set-upstream-to=origin/main")
        self.install_program()

    def install_program(self):
        env, port = self.project.env, self.server.server_address[1]
        folder = self.project.root.parent / "forge-programs"
        folder.mkdir()
        if real := os.environ.get("TDAD_TEST_FORGE_PROGRAMS"):
            proxy = f"http://127.0.0.1:{port}"
            command = f"env HTTP_PROXY={proxy} HTTPS_PROXY={proxy} {real}/{self.program}"
            (folder / "config.yml").write_text(
                f"telemetry: false\nhosts:\n  {self.host}:\n    api_protocol: http\n")
            (folder / "config.yml").chmod(0o600)
            env["GLAB_CONFIG_DIR"] = str(folder)
        else:
            command = shlex.join([sys.executable, "-IS", "-c", CLIENT, str(port), self.start])
        (folder / self.program).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / self.program).chmod(0o755)
        env["PATH"] += f":{folder}"
        self.log_in(TOKEN)

    def log_in(self, token):
        self.project.env |= {"GH_TOKEN": token, "GITLAB_TOKEN": token}

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def git(self, *args):
        return self.project.git("-C", self.bare, *args).strip()

    def pushes(self):
        return (self.bare / "pushes").read_text().split()

    def commits(self, number):
        pull = self.pulls[number]
        return self.git("log", "--format=%s", f"{pull['base']}..{pull['branch']}").splitlines()

    def files(self, number):
        pull = self.pulls[number]
        return self.git("diff", "--name-only", f"{pull['base']}...{pull['branch']}").split()

    def head(self, number):
        pull = self.pulls[number]
        return pull.get("last") or self.git("rev-parse", pull["branch"])

    def work_on(self, branch, action):
        """Has a teammate change the branch, past its protection."""
        def git(*args):
            return self.project.git("-C", self.clone, *args)

        git("fetch", "--quiet", "--prune")
        git("checkout", "--quiet", "-B", "work", f"origin/{branch}")
        action(git)
        self.git("fetch", "--quiet", self.clone, f"work:{branch}")

    def commit(self, branch, path, text):
        def action(git):
            (self.clone / path).write_text(text)
            git("add", path)
            git("commit", "--quiet", "-m", "a teammate's")

        self.work_on(branch, action)

    def end(self, number, state="closed"):
        self.pulls[number] |= {"last": self.head(number), "state": state,
                               "ended": f"2027-01-01T00:00:{next(self.clock):02}Z"}

    def merge(self, number, how="squash", retargets=True):
        """`gh pr merge --delete-branch` closes the pull requests that are stacked on it."""
        pull = self.pulls[number]
        theirs = f"origin/{pull['branch']}"

        def action(git):
            if how == "rebase":
                git("cherry-pick", theirs)
            else:
                git("merge", "--quiet", "--no-commit",
                    "--squash" if how == "squash" else "--no-ff", theirs)
                git("commit", "--quiet", "-m", f"{pull['title']} (#{number})")

        with self.lock:
            self.work_on(pull["base"], action)
            self.end(number, "merged")
            pull["merge"] = self.git("rev-parse", pull["base"])
            self.git("branch", "--delete", "--force", pull["branch"])
            for above, other in self.pulls.items():
                if other["base"] != pull["branch"] or other["state"] != "open":
                    continue
                if retargets:
                    other["base"] = pull["base"]
                else:
                    self.end(above)

    def comment(self, number, text, author="maintainer", file=None, line=None):
        self.pulls[number]["comments"].append(
            {"id": next(self.ids), "body": text, "author": author, "file": file, "line": line})

    def fail_ci(self, number, log):
        self.pulls[number]["jobs"].append(
            {"id": next(self.ids), "commit": self.head(number), "log": log})

    def has_conflicts(self, number):
        pull = self.pulls[number]
        return pull["state"] == "open" and subprocess.run(
            ["git", "merge-tree", "--write-tree", pull["base"], pull["branch"]], cwd=self.bare,
            env=self.project.env, capture_output=True).returncode == 1

    def log_of(self, job):
        return next(each["log"] for pull in self.pulls.values() for each in pull["jobs"]
                    if each["id"] == int(job))

    def answer(self, method, path, query, body):
        rest = path.removeprefix(self.start + self.repository)
        if self.forbidden and self.forbidden in rest:
            return 403, {"message": "Resource not accessible by personal access token"}
        found = self.route(rest, query) if method == "GET" else self.change(method, rest, body)
        if isinstance(found, list):
            size, page = int(query["per_page"]), int(query["page"])
            found = found[(page - 1) * size:page * size]
        return (404, {"message": "Not Found"}) if found is None else (200, found)

    def change(self, method, path, body):
        fields = {ours: body[theirs] for ours, theirs in self.members.items() if theirs in body}
        self.git("rev-parse", "--verify", fields["base"])
        if (method, path) == ("POST", self.pulls_path):
            number = len(self.pulls) + 1
            self.pulls[number] = {"state": "open", "comments": [], "jobs": []}
        else:
            assert method == self.update_method
            number = int(path.removeprefix(self.pulls_path + "/"))
        self.pulls[number] |= fields
        return self.show(number)

    def list_open(self, branch):
        return [self.show(number) for number, pull in self.pulls.items()
                if (pull["state"], pull["branch"]) == ("open", branch)]


class GitHub(Forge):
    program, host, start, repository = "gh", "github.localhost", "/", "repos/acme/shop"
    pulls_path, update_method = "/pulls", "PATCH"
    members = {"branch": "head", "base": "base", "title": "title", "body": "body"}

    def show(self, number):
        pull = self.pulls[number]
        return {"number": number, "html_url": f"https://{self.host}/acme/shop/pull/{number}",
                "state": "open" if pull["state"] == "open" else "closed",
                "merged_at": pull["ended"] if pull["state"] == "merged" else None,
                "closed_at": pull.get("ended"),
                "merge_commit_sha": pull.get("merge"), "head": {"sha": self.head(number)},
                "base": {"ref": pull["base"]},
                "mergeable_state": "dirty" if self.has_conflicts(number) else "clean"}

    def route(self, path, query):
        if path in ("", "/pulls"):
            return self.list_open(query["head"].removeprefix("acme:")) if path else {"id": 1}
        if found := re.fullmatch(r"/pulls/(\d+)(/reviews)?", path):
            return [] if found[2] else self.show(int(found[1]))
        if found := re.fullmatch(r"/(issues|pulls)/(\d+)/comments", path):
            return [{"id": each["id"], "body": each["body"], "path": each["file"],
                     "line": each["line"], "user": {"login": each["author"], "type": "User"}}
                    for each in self.pulls[int(found[2])]["comments"]
                    if bool(each["file"]) == (found[1] == "pulls")]
        if found := re.fullmatch(r"/collaborators/(\w+)/permission", path):
            return USERS[found[1]][1] and {"permission": USERS[found[1]][1]}
        if found := re.fullmatch(r"/commits/(\w+)/(status|check-runs)", path):
            return {"statuses": [], "check_runs": [
                {"id": job["id"], "name": "build", "conclusion": "failure",
                 "app": {"slug": "github-actions"}}
                for pull in self.pulls.values() for job in pull["jobs"]
                if job["commit"] == found[1]]}
        if found := re.fullmatch(r"/actions/jobs/(\d+)/logs", path):
            return self.log_of(found[1])


class GitLab(Forge):
    program, host, start = "glab", "gitlab.example.invalid", "/api/v4/"
    repository, pulls_path, update_method = "projects/acme%2Fshop", "/merge_requests", "PUT"
    members = {"branch": "source_branch", "base": "target_branch", "title": "title",
               "body": "description"}

    def show(self, number):
        pull = self.pulls[number]
        return {"iid": number,
                "web_url": f"https://{self.host}/acme/shop/-/merge_requests/{number}",
                "state": pull["state"].replace("open", "opened"), "sha": self.head(number),
                "merge_commit_sha": pull.get("merge"), "target_branch": pull["base"],
                "source_project_id": 1, "target_project_id": 1, "head_pipeline": {"id": number},
                "has_conflicts": self.has_conflicts(number)}

    def route(self, path, query):
        if path in ("", "/merge_requests"):
            return self.list_open(query["source_branch"]) if path else {"id": 1}
        if found := re.fullmatch(r"/merge_requests/(\d+)", path):
            return self.show(int(found[1]))
        if found := re.fullmatch(r"/merge_requests/(\d+)/notes", path):
            return [{"id": each["id"], "body": each["body"], "system": False,
                     "author": {"id": USERS[each["author"]][0], "username": each["author"]},
                     "position": {"new_path": each["file"], "new_line": each["line"]}}
                    for each in self.pulls[int(found[1])]["comments"]]
        if found := re.fullmatch(r"/members/all/(\d+)", path):
            level = next(level for user, _, level in USERS.values() if user == int(found[1]))
            return level and {"access_level": level}
        if found := re.fullmatch(r"/pipelines/(\d+)/jobs", path):
            number = int(found[1])
            return [{"id": job["id"], "name": "build"} for job in self.pulls[number]["jobs"]
                    if job["commit"] == self.head(number)]
        if found := re.fullmatch(r"/jobs/(\d+)/trace", path):
            return self.log_of(found[1])
