"""Projects in which Auto-Pilot has done its work, or waits for a review."""

from support.scripts import Scripts

STEPS = ("--steps", "bdd,tests,fix")


def build(project, *targets, exits=0):
    """Runs Auto-Pilot without the challenge, which these tests are not about."""
    return project.tdad("autopilot", *STEPS, *targets, exits=exits)


def landed(project, features):
    """`features` maps each name to its prerequisites."""
    scripts = Scripts(project, features)
    build(project)
    return scripts


def states(project):
    return {each["key"].split("/")[-1]: each["state"] for each in project.status()["features"]}


def branches(project):
    return project.git("branch", "--format=%(refname:short)").split()


def head(project):
    return project.git("rev-parse", "HEAD").strip()
