"""Creating an empty SQLite database in one step, which takes a fraction of the time of running every migration.

A test holds the result equal to that of the migrations.
"""

from sqlalchemy import MetaData

from storage.db.session import Session

# No model describes the search indexes. The writers add new rows to them, and these triggers follow all other changes.
_SEARCH_INDEXES = (
    """CREATE VIRTUAL TABLE commit_terms USING fts5(terms, content=commits, content_rowid=id, tokenize=ascii,
    detail=none, columnsize=0)""",
    """CREATE TRIGGER commit_terms_delete AFTER DELETE ON commits BEGIN
    INSERT INTO commit_terms (commit_terms, rowid, terms) VALUES ('delete', old.id, old.terms); END""",
    """CREATE TRIGGER commit_terms_update AFTER UPDATE OF terms ON commits BEGIN
    INSERT INTO commit_terms (commit_terms, rowid, terms) VALUES ('delete', old.id, old.terms);
    INSERT INTO commit_terms (rowid, terms) VALUES (new.id, new.terms); END""",
    """CREATE VIRTUAL TABLE message_words USING fts5(words, content=messages, content_rowid=commit_id,
    tokenize="ascii tokenchars '.!'", detail=none, columnsize=0)""",
    """CREATE TRIGGER message_words_delete AFTER DELETE ON messages BEGIN
    INSERT INTO message_words (message_words, rowid, words) VALUES ('delete', old.commit_id, old.words); END""",
    """CREATE TRIGGER message_words_update AFTER UPDATE OF words ON messages BEGIN
    INSERT INTO message_words (message_words, rowid, words) VALUES ('delete', old.commit_id, old.words);
    INSERT INTO message_words (rowid, words) VALUES (new.commit_id, new.words); END""",
)
_ALEMBIC_TABLE = """CREATE TABLE alembic_version (
    version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num))"""


def create_schema(session: Session, models: MetaData, revision: str) -> None:
    """Creates the models' tables and the search indexes, and notes that the database is at that migration."""
    models.create_all(session.connection(), checkfirst=False)
    for statement in (*_SEARCH_INDEXES, _ALEMBIC_TABLE):
        session.run_sql(statement)
    session.run_sql("INSERT INTO alembic_version VALUES (:revision)", revision=revision)
