"""The process that runs Auto-Pilot, and its files outside the project."""

import os
from pathlib import Path

from support.site import is_running
from support.waiting import wait_for


def runs_folder(project):
    return Path(project.env["HOME"], ".local/state/tdad/runs")


def sockets(project):
    return list(runs_folder(project).glob("*.socket"))


def find_process(project, argument):
    """The id of a process in the project's folder with that first argument, or None."""
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if ((process / "cmdline").read_bytes().split(b"\0")[1:2] == [os.fsencode(argument)]
                    and (process / "cwd").readlink() == project.root):
                return int(process.name)
        except OSError:
            pass
    return None


def find_engine(project):
    return find_process(project, "--engine")


def wait_for_end(engine):
    wait_for(lambda: not is_running(engine), "the engine to end")
