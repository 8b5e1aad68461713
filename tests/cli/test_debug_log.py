"""G_MESSAGES_DEBUG, with a domain for each folder of the sources."""

import json

from support.libraries import Node


def make_library(project):
    library = Node(project)
    project.configure(test={"runner": "node"})
    project.write(library.app_file("good"), library.app())
    library.add("add", library.tests())


def test_only_the_named_domain_is_logged_and_never_to_stdout(project):
    make_library(project)
    project.tdad("run")
    project.env["G_MESSAGES_DEBUG"] = "tdad-git"
    done = project.tdad("status", "--json")
    assert json.loads(done.stdout)
    assert "tdad-git-DEBUG" in done.stderr and "tdad-process" not in done.stderr


def test_started_programs_are_logged_without_their_secrets(project):
    make_library(project)
    project.write(".env", "PAYMENT_SECRET=made-up-4711-value\n")
    project.configure(test={"runner": "node", "before": "true made-up-4711-value"})
    project.env["G_MESSAGES_DEBUG"] = "tdad-process"
    log = project.tdad("run").stderr
    assert "true [masked]" in log and "made-up-4711-value" not in log
