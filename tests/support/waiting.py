"""Waiting on conditions, so that no test depends on how fast the machine is."""

import os
import time

PATIENCE = int(os.environ.get("TDAD_WAIT_SECONDS", 120))


def wait_for(condition, what, seconds=PATIENCE):
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + seconds
    while True:
        value = condition()
        if value:
            return value
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
