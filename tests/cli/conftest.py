import pytest

from support.builder import Builder
from support.site import Agent, set_up_site


@pytest.fixture
def site(project, code_cache, request):
    """A git repository with a web server and no features yet. A `runner` mark chooses another
    runner than Playwright."""
    mark = request.node.get_closest_marker("runner")
    runner = mark.args[0] if mark else "playwright"
    if runner == "playwright":
        project.env |= code_cache
    set_up_site(project, runner)
    return project


@pytest.fixture
def agent(site, without_typescript):
    site.env |= without_typescript
    return Agent(site)


@pytest.fixture
def builder(folder):
    """A library with the quickest runner, for tests that are not about the runner."""
    return Builder(folder)
