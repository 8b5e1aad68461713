import pytest

from support.site import Agent, set_up_site


@pytest.fixture
def site(project):
    """A git repository with a web server and Playwright, and no features yet."""
    set_up_site(project)
    return project


@pytest.fixture
def agent(site):
    return Agent(site)
