"""Git history, people, roll-ups, pull requests, saved pages and Slack members."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None
BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "changes",
        sa.Column("commit_id", BIG, nullable=False),
        sa.Column("path_id", sa.Integer(), nullable=False),
        sa.Column("old_path_id", sa.Integer(), nullable=True),
        sa.Column("old_blob", BIG, nullable=False),
        sa.Column("new_blob", BIG, nullable=False),
        sa.Column("added", sa.Integer(), nullable=False),
        sa.Column("deleted", sa.Integer(), nullable=False),
        sa.Column("hunks", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("commit_id", "path_id", name="pk_changes"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_changes_path_id_old_path_id", "changes", ["path_id", "old_path_id"])
    op.create_table(
        "commits",
        sa.Column("id", BIG, autoincrement=False, nullable=False),
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("part_id", sa.Integer(), nullable=False),
        sa.Column("sha", sa.String(), nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.Column("authored_at", BIG, nullable=False),
        sa.Column("landed_at", BIG, nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("added", BIG, nullable=False),
        sa.Column("deleted", BIG, nullable=False),
        sa.Column("excluded", BIG, nullable=False),
        sa.Column("flag", sa.String(), nullable=True),
        sa.Column("signals", sa.Integer(), nullable=False),
        sa.Column("files", sa.Integer(), nullable=False),
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("branch", sa.String(), nullable=True),
        sa.Column("pull_number", sa.Integer(), nullable=True),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("details", sa.String(), nullable=False),
        sa.Column("terms", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_commits"),
    )
    op.create_index("ix_commits_identity_id_authored_at", "commits", ["identity_id", "authored_at"])
    op.create_index(
        "ix_commits_repo_id_authored_at_area_identity_id", "commits", ["repo_id", "authored_at", "area", "identity_id"]
    )
    op.create_index("ix_commits_repo_id_landed_at", "commits", ["repo_id", "landed_at"])
    op.create_index("ix_commits_sha", "commits", ["sha"])
    op.create_table(
        "decisions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("identities", sa.String(), nullable=False),
        sa.Column("others", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.Column("made_by", sa.String(), nullable=False),
        sa.Column("made_at", BIG, nullable=False),
        sa.Column("undone_at", BIG, nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_decisions"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "identities",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("email", sa.String(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("organisation", sa.String(), nullable=True),
        sa.Column("person_id", sa.Integer(), nullable=True),
        sa.Column("account_id", BIG, nullable=True),
        sa.Column("account_login", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_identities"),
        sa.UniqueConstraint("email", "name", name="uq_identities_email_name"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_identities_address", "identities", ["address"])
    op.create_index("ix_identities_organisation", "identities", ["organisation"])
    op.create_index("ix_identities_person_id", "identities", ["person_id"])
    op.create_table(
        "links",
        sa.Column("commit_id", BIG, nullable=False),
        sa.Column("target_id", BIG, nullable=False),
        sa.Column("relation", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("commit_id", "target_id", "relation", name="pk_links"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_links_target_id", "links", ["target_id"])
    op.create_table(
        "markers",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_markers"),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("email", sa.String(), nullable=False),
        sa.Column("handle", sa.String(), nullable=False),
        sa.Column("gone", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_members"),
    )
    op.create_index("ix_members_email", "members", ["email"])
    op.create_table(
        "pages",
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.Column("repos", sa.String(), nullable=False),
        sa.Column("page", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("identity_id", "repos", name="pk_pages"),
    )
    op.create_table(
        "people",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("renamed", sa.Boolean(), nullable=False),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_people"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "repos",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("branch", sa.String(), nullable=True),
        sa.Column("folders", sa.String(), nullable=False),
        sa.Column("channel", sa.String(), nullable=True),
        sa.Column("url", sa.String(), nullable=True),
        sa.Column("read_branch", sa.String(), nullable=True),
        sa.Column("head", sa.String(), nullable=True),
        sa.Column("progress", sa.Integer(), nullable=False),
        sa.Column("setup", sa.String(), nullable=False),
        sa.Column("recipe", sa.String(), nullable=False),
        sa.Column("objects", sa.String(), nullable=False),
        sa.Column("synced_at", BIG, nullable=True),
        sa.Column("attempted_at", BIG, nullable=True),
        sa.Column("error", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_repos"),
        sa.UniqueConstraint("name", name="uq_repos_name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "ties",
        sa.Column("commit_id", BIG, nullable=False),
        sa.Column("bond", sa.String(), nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.Column("path_id", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("commit_id", "bond", "identity_id", name="pk_ties"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_ties_identity_id_bond", "ties", ["identity_id", "bond"])
    op.create_table(
        "appearances",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.Column("commits", sa.Integer(), nullable=False),
        sa.Column("last_at", BIG, nullable=False),
        sa.Column("mapped_name", sa.String(), nullable=True),
        sa.Column("mapped_email", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_appearances_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "identity_id", name="pk_appearances"),
    )
    op.create_index("ix_appearances_identity_id", "appearances", ["identity_id"])
    op.create_index("ix_appearances_mapped_email", "appearances", ["mapped_email"])
    op.create_table(
        "parts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("earlier", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_parts_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_parts"),
        sa.UniqueConstraint("repo_id", "earlier", name="uq_parts_repo_id_earlier"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "paths",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_paths_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_paths"),
        sa.UniqueConstraint("repo_id", "path", name="uq_paths_repo_id_path"),
    )
    op.create_index("ix_paths_name", "paths", ["name"])
    op.create_table(
        "pull_commits",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("sha", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_pull_commits_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "sha", name="pk_pull_commits"),
    )
    op.create_index("ix_pull_commits_repo_id_number", "pull_commits", ["repo_id", "number"])
    op.create_table(
        "pulls",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=True),
        sa.Column("identity_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_pulls_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "number", name="pk_pulls"),
    )
    op.create_table(
        "reviews",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.Column("at", BIG, nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_reviews_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "number", "identity_id", name="pk_reviews"),
    )
    op.create_index("ix_reviews_identity_id", "reviews", ["identity_id"])
    op.create_index("ix_reviews_repo_id_at", "reviews", ["repo_id", "at"])
    op.create_table(
        "stale",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("month", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_stale_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_stale"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tags",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("at", BIG, nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_tags_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", "name", name="pk_tags"),
    )
    op.create_table(
        "rollups",
        sa.Column("part_id", sa.Integer(), nullable=False),
        sa.Column("month", sa.String(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("commits", sa.Integer(), nullable=False),
        sa.Column("coauthored", sa.Integer(), nullable=False),
        sa.Column("reviews", sa.Integer(), nullable=False),
        sa.Column("features", sa.Integer(), nullable=False),
        sa.Column("fixes", sa.Integer(), nullable=False),
        sa.Column("upkeep", sa.Integer(), nullable=False),
        sa.Column("added", BIG, nullable=False),
        sa.Column("deleted", BIG, nullable=False),
        sa.Column("first_at", BIG, nullable=True),
        sa.Column("last_at", BIG, nullable=True),
        sa.Column("first_landed", BIG, nullable=True),
        sa.Column("facets", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["part_id"], ["parts.id"], name="fk_rollups_part_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("part_id", "month", "person_id", name="pk_rollups"),
    )
    op.create_index("ix_rollups_person_id_month_part_id", "rollups", ["person_id", "month", "part_id"])
    op.create_table(
        "work_items",
        sa.Column("part_id", sa.Integer(), nullable=False),
        sa.Column("month", sa.String(), nullable=False),
        sa.Column("commit_id", BIG, nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("authored_at", BIG, nullable=False),
        sa.Column("landed_at", BIG, nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("commits", sa.Integer(), nullable=False),
        sa.Column("lines", BIG, nullable=False),
        sa.Column("weight", sa.Float(), nullable=False),
        sa.Column("sha", sa.String(), nullable=False),
        sa.Column("pull_number", sa.Integer(), nullable=True),
        sa.Column("area", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["part_id"], ["parts.id"], name="fk_work_items_part_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("part_id", "month", "commit_id", name="pk_work_items"),
    )
    op.create_index("ix_work_items_part_id_landed_at", "work_items", ["part_id", "landed_at"])
    op.create_index("ix_work_items_person_id_month", "work_items", ["person_id", "month"])
    op.create_index("ix_work_items_person_id_weight", "work_items", ["person_id", "weight"])
    _create_search_index()


def _create_search_index() -> None:
    if op.get_bind().dialect.name != "sqlite":
        op.execute("CREATE INDEX commit_terms ON commits USING gin (string_to_array(terms, ' '))")
        return
    op.execute(
        "CREATE VIRTUAL TABLE commit_terms USING fts5"
        "(terms, content=commits, content_rowid=id, tokenize=ascii, detail=none, columnsize=0)"
    )
    # Rows are added by the writer, a stretch at a time, which is several times faster than a trigger.
    op.execute(
        "CREATE TRIGGER commit_terms_delete AFTER DELETE ON commits BEGIN"
        " INSERT INTO commit_terms (commit_terms, rowid, terms) VALUES ('delete', old.id, old.terms); END"
    )
