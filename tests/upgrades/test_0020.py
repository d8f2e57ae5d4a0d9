from tests.support import released


def test_tags_that_were_stored_by_date_are_traced_at_the_next_sync(bylines, new_database):
    url = new_database(empty=True)
    released.restore("0015", url, bylines.folder)
    bylines.configure(BYLINES_DATABASE_URL=url)
    released.write_histories(bylines)["api"].git("tag", "v1.0", "main~")
    [repo] = [repo for repo in bylines.repos() if repo.name == "acme/api"]
    with bylines.installation.db.write() as session:
        session.run_sql("INSERT INTO tags (repo_id, name, at) VALUES (:repo, 'v1.0', 1770000000)", repo=repo.id)
    assert "can’t answer by that tag yet" in bylines.text("what changed in api since v1.0")
    assert [(each["tag"], each["commits"]) for each in bylines.report("releases of api")["releases"]] == [
        ("v1.0", None)
    ]
    bylines.sync()
    assert bylines.report("what changed in api since v1.0")["commits"] == 1
