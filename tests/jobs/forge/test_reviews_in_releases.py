from tests.support.github_fixtures import refresh


def test_a_release_thanks_those_who_reviewed_its_pull_requests(bylines, app):
    for number, reviewer in enumerate(("quietheron", "cvilla"), 1):
        sha = app.history.commit(f"Export (#{number})")
        app.history.git("tag", f"v{number}", sha)
        app.pull(number, "Export invoices", "ada-l", "2026-03-10", sha, reviews=[reviewer])
    bylines.sync()
    refresh(bylines)
    assert bylines.report("digest v2")["reviewers"] == ["Carmen Villalobos"]
    assert [bylines.report(f"profile cvilla in {tag}")["reviews"] for tag in ("v1", "v2")] == [0, 1]
