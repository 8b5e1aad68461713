"""ast-grep for a project, and features whose code lands as Auto-Pilot would commit it."""

import json
from pathlib import Path

from support.project import NODE_MODULES
from support.site import commit_all


def find_ast_grep():
    return next((NODE_MODULES / "@ast-grep").glob("cli-*/ast-grep"))


def add_to_path(project, **programs):
    folder = project.root.parent / "more-tools"
    if not folder.exists():
        folder.mkdir()
        project.env["PATH"] += f":{folder}"
    for name, program in programs.items():
        (folder / name).symlink_to(program)


def give_ast_grep(project):
    add_to_path(project, **{"ast-grep": find_ast_grep()})


def land(project, key, files):
    commit_all(project, "the tests")
    for path, content in files.items():
        project.write(path, content)
    commit_all(project, f"feat: it\n\nTdad-Feature: {key}")


def mutate(project, key, exits=0):
    return json.loads(project.tdad("mutate", key, "--json", exits=exits).stdout)


def list_survivors(strength):
    return [f"{each['file']}:{each['line']} {each['change']}" for each in strength["survivors"]]


def list_copies(project):
    return list(Path(project.env["HOME"], ".local/share/tdad/mutants").glob("[!.]*"))
