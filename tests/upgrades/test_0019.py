"""A database from before messages were kept answers meanwhile, and gets them at its next sync."""

from storage.reports.messages import read_message
from storage.reports.text_search import with_text
from tests.support import released
from tests.support.github_fixtures import app, github, refresh
from tests.support.searches import changes_in, found, viewing

__all__ = ["app", "github"]


def missing(bylines):
    with viewing(bylines) as view:
        return with_text(view, "tax").messages_missing, read_message(view, changes_in(view)[0].id).missing


def test_subjects_and_paths_are_searched_until_the_next_sync(bylines, new_database):
    url = new_database(empty=True)
    released.restore("0015", url, bylines.folder)
    bylines.configure(BYLINES_DATABASE_URL=url)
    released.write_histories(bylines)
    assert found(bylines, "rounding tax app") == ["fix: round taxes correctly"]
    assert missing(bylines) == (True, True)
    bylines.sync()
    assert found(bylines, "rounding tax app") == ["fix: round taxes correctly"]
    assert missing(bylines) == (False, False)


def test_bodies_and_descriptions_come_and_no_pull_request_is_read_again(bylines, github, app, new_database):
    app.history.commit("Thank Quentin Marsh", by=released.QUENTIN)
    sha = app.history.commit("Add disputes\n\nAuditors asked.")
    app.pull(1, "Add disputes", "ada-l", "2026-03-10", sha, reviews=["cvilla"], body="Banks demand it.")
    bylines.sync()
    refresh(bylines)
    bylines.call("people", "hide", "quentin@fictional-works.com")
    url = new_database(empty=True)
    old = released.copy_at("0018", bylines.installation.db, url)
    with old.write() as session:
        session.run_sql("UPDATE repos SET setup = 'older', recipe = 'older'")
        session.run_sql("DELETE FROM markers WHERE name = 'screened_names'")
        session.run_sql("UPDATE commits SET terms = 'smarsh squentin sthank' WHERE subject LIKE 'Thank%'")
        if session.sqlite:
            session.run_sql("INSERT INTO commit_terms (commit_terms) VALUES ('rebuild')")
    old.close()

    bylines.configure(BYLINES_DATABASE_URL=url)
    assert found(bylines, "auditors") == found(bylines, "marsh") == []
    github.api_calls()
    refresh(bylines)
    assert [call for call in github.api_calls() if "/pulls/" in call] == []
    assert found(bylines, "banks") == ["Add disputes"]
    bylines.sync()
    assert (found(bylines, "auditors banks"), found(bylines, "marsh")) == (["Add disputes"], [])
