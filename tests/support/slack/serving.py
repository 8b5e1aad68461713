"""`tdad slack` at work on a project."""

from support.slack.member import Member
from support.slack.server import TOKENS


def start(project, slack, *options):
    project.env |= slack.env | TOKENS
    return project.start("slack", *(options or ["--user", "U0ME"]))


def serve(project, slack, *options):
    """Returns the process and an allowed member, once their Home tab shows the project."""
    slack.homes.pop("U0ME", None)
    server, me = start(project, slack, *options), Member(slack)
    slack.until(lambda: server.poll() is not None or me.id in slack.homes, "the Home tab")
    assert server.poll() is None, server.stderr.read()
    return server, me


def end_of(server, exits):
    """Returns all that it printed."""
    log = "".join(server.communicate())
    assert server.returncode == exits, log
    return log


def stop(server):
    server.terminate()
    return end_of(server, 0)
