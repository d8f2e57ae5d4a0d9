from bot.render.html.page import to_html
from tests.support.histories import ADA, BORIS
from tests.support.pages import Page


def days(bylines, text):
    return sorted(Page(to_html(bylines.ask(text).reply)).days)


def test_the_calendar_obeys_the_scope_and_the_time_zone(bylines):
    bylines.configure(BYLINES_TIMEZONE="Asia/Tokyo")
    app, web = bylines.history(), bylines.history("web")
    app.commit("feat: add invoices", {"billing/invoice.py": "a = 1\n"}, on="2025-12-31T20:00Z")
    app.commit("feat: add a cache", on="2026-01-01T03:00Z")
    app.commit("feat: add a queue", on="2025-06-02")
    app.commit(f"feat: add a log\n\nCo-authored-by: {ADA}", by=BORIS, on="2026-02-02")
    web.commit("feat: add a menu", on="2026-03-03")
    bylines.add(app)
    bylines.add(web, "acme/web")

    assert days(bylines, "profile Ada") == ["1 Jan 2026: 2 commits", "2 Jun 2025: 1 commit", "3 Mar 2026: 1 commit"]
    assert days(bylines, "profile Ada in 2025") == ["2 Jun 2025: 1 commit"]
    assert days(bylines, "profile Ada in acme/web") == ["3 Mar 2026: 1 commit"]
    assert days(bylines, "profile Ada in billing/") == ["1 Jan 2026: 1 commit"]
    assert "acme/web**: 1 commit in March 2026" in bylines.text("profile Ada")


def test_a_co_author_has_repositories_but_no_calendar(bylines):
    history = bylines.history()
    history.commit(f"feat: add a log\n\nCo-authored-by: {ADA}", by=BORIS)
    bylines.add(history)

    text = bylines.text("profile Ada")
    assert "acme/app**: 1 co-authored commit" in text and "## Activity" not in text
