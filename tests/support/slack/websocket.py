"""The server's end of a WebSocket (RFC 6455), which a test can make go deaf."""

import base64
import contextlib
import hashlib
import json
import socket
import struct
import threading

KEY_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
TEXT, CLOSE, PING, PONG = 1, 8, 9, 10


class WebSocket:
    def __init__(self, request):
        """Takes over from an HTTP request handler."""
        self.request = request
        self.sending = threading.Lock()
        self.is_open = True
        self.is_deaf = False
        self.pings = 0
        key = hashlib.sha1((request.headers["Sec-WebSocket-Key"] + KEY_SUFFIX).encode()).digest()
        request.send_response(101)
        request.send_header("Upgrade", "websocket")
        request.send_header("Connection", "Upgrade")
        request.send_header("Sec-WebSocket-Accept", base64.b64encode(key).decode())
        request.end_headers()
        request.close_connection = True

    def send(self, message):
        self.send_frame(TEXT, json.dumps(message, ensure_ascii=False).encode())

    def send_frame(self, kind, data):
        length = (bytes([len(data)]) if len(data) < 126
                  else struct.pack("!BH", 126, len(data)) if len(data) < 65536
                  else struct.pack("!BQ", 127, len(data)))
        with self.sending, contextlib.suppress(OSError):
            self.request.connection.sendall(bytes([0x80 | kind]) + length + data)

    def _read_frame(self):
        read = self.request.rfile.read
        first, second = struct.unpack("BB", read(2))
        length = second & 0x7F
        if length >= 126:
            length = int.from_bytes(read(2 if length == 126 else 8), "big")
        mask, data = read(4), read(length)
        masks = (mask * (len(data) // 4 + 1))[:len(data)]
        plain = int.from_bytes(data, "big") ^ int.from_bytes(masks, "big")
        return first & 0x0F, plain.to_bytes(len(data), "big")

    def messages(self):
        """Until the other end closes."""
        with contextlib.suppress(OSError, struct.error):
            while (frame := self._read_frame())[0] != CLOSE:
                kind, data = frame
                if kind == PING and not self.is_deaf:
                    self.pings += 1
                    self.send_frame(PONG, data)
                elif kind == TEXT and not self.is_deaf:
                    yield json.loads(data)
        self.is_open = False

    def cut(self):
        self.is_open = False
        with contextlib.suppress(OSError):
            self.request.connection.shutdown(socket.SHUT_RDWR)
