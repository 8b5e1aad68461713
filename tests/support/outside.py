"""outside.py NAME_SERVER COMMAND…: runs it in a made-up network, which this process has to itself.

A web server answers at 198.51.100.9, and the name server knows it by every name. That one listens
at the same address, or on the loopback like systemd's.
"""

import socket
import subprocess
import sys
import tempfile
import threading

ADDRESS = "198.51.100.9"
NETWORK = f"""ip link set lo up; ip link add near type veth peer name far
ip address add 192.0.2.2/24 dev near; ip address add {ADDRESS}/32 dev far
ip link set near up; ip link set far up; ip route add default via 192.0.2.1"""


def answer_names(server):
    while True:
        query, asker = server.recvfrom(512)
        question = query[12:query.index(0, 12) + 5]
        record = b"\xc0\x0c\0\1\0\1\0\0\0\1\0\4" + socket.inet_aton(ADDRESS)
        count = question.endswith(b"\0\1\0\1")
        server.sendto(query[:2] + b"\x81\x80\0\1\0" + bytes([count]) + bytes(4) + question
                      + record * count, asker)


def answer_requests(server):
    while True:
        with server.accept()[0] as caller:
            caller.recv(65536)
            caller.sendall(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\noutside")


if __name__ == "__main__":
    subprocess.run(["sh", "-ec", NETWORK], check=True, env={"PATH": "/usr/sbin:/usr/bin"})
    names = socket.socket(type=socket.SOCK_DGRAM)
    names.bind((sys.argv[1], 53))
    for serve, server in ((answer_names, names),
                          (answer_requests, socket.create_server((ADDRESS, 80)))):
        threading.Thread(target=serve, args=[server], daemon=True).start()
    with tempfile.NamedTemporaryFile("w", buffering=1) as resolver:
        resolver.write(f"nameserver {sys.argv[1]}\n")
        subprocess.run(["mount", "--bind", resolver.name, "/etc/resolv.conf"], check=True)
        sys.exit(subprocess.run(sys.argv[2:]).returncode)
