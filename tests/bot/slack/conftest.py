import pytest

from tests.support.slack_office import Office


@pytest.fixture
def office(bylines, monkeypatch):
    with Office(bylines, monkeypatch) as office:
        yield office
