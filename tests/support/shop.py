"""The example, with every feature built from its prepared edits."""

import shutil

from support.project import Project


def build_example(project, *keys):
    """Those features, or all."""
    edits = project.root / ".tdad/replay/edits"
    workflows = project.root / ".tdad/workflows"
    for feature in [edits / key for key in keys] or edits.glob("*/*"):
        folder = workflows / feature.relative_to(edits)
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(feature / "spec.feature", folder / f"{feature.name}.feature")
        shutil.copy(feature / "tests/action.js", folder / f"{feature.name}.action.js")
        shutil.copy(feature / "tests/scenarios.js", folder / f"{feature.name}.test.js")
        shutil.copytree(feature / "fix", project.root, dirs_exist_ok=True)
    shutil.copy(edits / "catalog/list-teas/tests/helpers.js", workflows)


def new_shop(root, env):
    shop = Project(root, env)
    shop.tdad("example", ".")
    shop.install_playwright()
    build_example(shop)
    return shop
