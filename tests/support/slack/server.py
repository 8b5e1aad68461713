"""A stand-in for Slack on the loopback address: its Web API and Socket Mode, as documented."""

import collections
import http.server
import itertools
import json
import threading
import time
import urllib.parse

from support.slack import rules
from support.slack.websocket import WebSocket
from support.waiting import wait_for

TEAM = "T0TEAM"
TOKENS = {"TDAD_SLACK_APP_TOKEN": "xapp-1-made-up", "TDAD_SLACK_BOT_TOKEN": "xoxb-2-made-up"}
# TDAD's own waits and this server's minute are both this much shorter.
PACE = 0.05
CALLS_A_MINUTE = {"views": 100, "chat.postMessage": 60, "chat.update": 50, "apps": 50}
TRIGGER_SECONDS = 3
# A mishap: the call has its effect, but gets no answer.
LOST = "lost"


class Refusal(Exception):
    pass


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.slack.serve_socket(self)

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        status, answer = self.server.slack.serve_call(self.path, self.headers, body)
        if status is None:
            self.close_connection = True
            return
        content = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        if status == 429:
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class Slack:
    def __init__(self):
        rules.definitions()
        self.lock = threading.RLock()
        self.numbers = itertools.count(1)
        self.faults = []  # whatever the client should never have done
        self.calls = []  # (method, time, status)
        self.received = []  # all that it was sent, decoded
        self.mishaps = collections.defaultdict(list)  # method → the next statuses or errors
        self.revoked = set()
        self.is_down = False
        self.other_sockets = 0
        self.greetings = []  # for the next sockets, in place of hello
        self.tickets, self.sockets, self.acks, self.triggers = set(), [], {}, {}
        self.homes, self.dialogs, self.messages, self.uploads = {}, {}, [], {}
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.slack = self
        self.server.handle_error = lambda *arguments: None  # a client that has gone
        self.address = f"127.0.0.1:{self.server.server_port}"
        self.env = {"TDAD_SLACK_API_URL": f"http://{self.address}/api",
                    "TDAD_SLACK_PACE": str(PACE), "TDAD_SLACK_PING_SECONDS": "600"}
        threading.Thread(target=self.server.serve_forever, args=(0.05,)).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()
        for each in self.sockets:
            each.cut()

    def new_id(self, prefix):
        return f"{prefix}{next(self.numbers):06}"

    def until(self, condition, what):
        def attempt():
            with self.lock:
                assert not self.faults
                return condition()
        return wait_for(attempt, what)

    def count(self, method):
        return sum(each[0] == method for each in self.calls)

    # Socket Mode

    def serve_socket(self, request):
        if self.is_down or request.path not in self.tickets:
            return request.send_error(503)
        self.tickets.remove(request.path)
        socket = WebSocket(request)
        with self.lock:
            count = sum(each.is_open for each in self.sockets) + self.other_sockets + 1
            socket.send(self.greetings.pop(0) if self.greetings
                        else {"type": "hello", "num_connections": count})
            self.sockets.append(socket)
        for ack in socket.messages():
            with self.lock:
                self.received.append(json.dumps(ack, ensure_ascii=False))
                self.take_ack(ack["envelope_id"], ack.get("payload") or {})

    def take_ack(self, envelope_id, response):
        if envelope_id in self.acks:
            self.faults.append("an envelope was acknowledged twice")
        self.acks[envelope_id] = response
        if response.get("response_action") == "update":
            self.faults += rules.view_faults(response["view"], "modal")
            self.show_dialog(self.dialogs[envelope_id.split("/")[1]], response["view"])

    @property
    def socket(self):
        return self.until(lambda: self.sockets and self.sockets[-1].is_open and self.sockets[-1],
                          "a socket")

    def deliver(self, payload, socket=None, **more):
        """Returns the acknowledgement's payload."""
        id = f"{self.new_id('E')}/{payload.get('view', {}).get('id')}"
        kind = "events_api" if payload.get("type") == "event_callback" else "interactive"
        (socket or self.socket).send({"envelope_id": id, "type": kind, "payload": payload} | more)
        self.until(lambda: id in self.acks, "the acknowledgement")
        return self.acks[id]

    # The Web API

    def serve_call(self, path, headers, body):
        method, now = path.split("/")[2], time.monotonic()
        with self.lock:
            status, answer = self.answer(method, path, headers, body, now)
            self.calls.append((method, now, status))
        return status, answer

    def answer(self, method, path, headers, body, now):
        most = CALLS_A_MINUTE.get(method, CALLS_A_MINUTE.get(method.split(".")[0], 100))
        recent = [each for each in self.calls if each[0] == method and each[1] > now - 60 * PACE]
        if any(status == 429 and at > now - 0.9 for _, at, status in recent[-1:]):
            self.faults.append(f"{method} did not wait for Retry-After")
        mishap = self.mishaps[method].pop(0) if self.mishaps[method] else None
        if self.is_down or isinstance(mishap, int) or len(recent) >= most:
            return None if self.is_down else mishap or 429, {}
        if method == "upload":
            self.faults += ["a token went to the upload address"] * ("Authorization" in headers)
            self.uploads[path.split("/")[3]]["content"] = body
            return 200, "OK"
        form = dict(urllib.parse.parse_qsl(body.decode()))
        self.received.append(" ".join(form.values()))
        form |= {name: json.loads(form[name]) for name in ("view", "blocks", "files")
                 if name in form}
        token = TOKENS["TDAD_SLACK_APP_TOKEN" if "apps" in method else "TDAD_SLACK_BOT_TOKEN"]
        try:
            self.require(mishap in (None, LOST), mishap)
            self.require(headers["Authorization"] == f"Bearer {token}", "invalid_auth")
            self.require(token not in self.revoked, "token_revoked")
            answer = getattr(self, method.replace(".", "_"))(**form) or {}
            return None if mishap == LOST else 200, {"ok": True} | answer
        except Refusal as refusal:
            return 200, {"ok": False, "error": str(refusal)}
        except (AttributeError, KeyError, TypeError) as error:
            self.faults.append(f"{method}: {error!r}")
            return 200, {"ok": False, "error": "invalid_arguments"}

    def require(self, condition, error):
        if not condition:
            raise Refusal(error)

    def check(self, faults):
        self.faults += (found := list(faults))
        self.require(not found, "invalid_blocks")

    def auth_test(self):
        return {"team": "Tea <b>Shop", "team_id": TEAM, "user_id": "U0BOT"}

    def apps_connections_open(self):
        self.tickets.add(ticket := f"/link/?ticket={self.new_id('K')}")
        return {"url": f"ws://{self.address}{ticket}"}

    def conversations_open(self, users):
        self.require(users != "U0NOBODY", "user_not_found")
        return {"channel": {"id": f"D{users}"}}

    def conversations_history(self, channel):
        return {"messages": [each for each in reversed(self.messages)
                             if each["channel"] == channel and "thread_ts" not in each][:100]}

    def conversations_replies(self, channel, ts):
        return {"messages": [self.find_message(channel, ts)]
                + [each for each in self.messages if each.get("thread_ts") == ts]}

    def views_publish(self, user_id, view):
        self.check(rules.view_faults(view, "home"))
        self.homes[user_id] = view | {"id": f"H{user_id}", "hash": self.new_id("h")}

    def show_dialog(self, old, view):
        self.dialogs[old["id"]] = view | {"id": old["id"], "user": old["user"],
                                          "hash": self.new_id("h")}
        return {"view": {"id": old["id"]}}

    def views_open(self, trigger_id, view):
        self.check(rules.view_faults(view, "modal"))
        self.require(trigger_id in self.triggers, "exchanged_trigger_id")
        user, clicked_at = self.triggers.pop(trigger_id)
        self.require(time.monotonic() - clicked_at < TRIGGER_SECONDS, "expired_trigger_id")
        return self.show_dialog({"id": self.new_id("V"), "user": user}, view)

    def views_update(self, view_id, view, hash=None):
        self.check(rules.view_faults(view, "modal"))
        self.require(view_id in self.dialogs, "not_found")
        self.require(hash in (None, self.dialogs[view_id]["hash"]), "hash_conflict")
        return self.show_dialog(self.dialogs[view_id], view)

    def find_message(self, channel, ts):
        found = [each for each in self.messages if (each["channel"], each["ts"]) == (channel, ts)]
        self.check([] if found else [f"there is no message {ts} in {channel}"])
        return found[0]

    def chat_postMessage(self, channel, **message):
        self.check(rules.message_faults(message))
        if "thread_ts" in message:
            self.check(["a reply to a reply"]
                       * ("thread_ts" in self.find_message(channel, message["thread_ts"])))
        self.messages.append(message | {"channel": channel, "ts": self.new_id("1700000000.")})
        return {"channel": channel, "ts": self.messages[-1]["ts"]}

    def chat_update(self, channel, ts, **message):
        self.check(rules.message_faults(message))
        self.find_message(channel, ts).update({"blocks": []} | message, edited=True)
        return {"channel": channel, "ts": ts}

    def files_getUploadURLExternal(self, filename, length):
        self.uploads[id := self.new_id("F")] = {"length": int(length)}
        return {"file_id": id, "upload_url": f"http://{self.address}/files/upload/{id}"}

    def files_completeUploadExternal(self, files, channel_id, thread_ts):
        upload = self.uploads[files[0]["id"]]
        self.check(["a file of another length"] * (len(upload["content"]) != upload["length"]))
        self.find_message(channel_id, thread_ts)
        upload["thread_ts"] = thread_ts
