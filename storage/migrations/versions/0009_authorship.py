"""The files at each tip, and whose lines they hold."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "trees",
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("head", sa.String(), nullable=False),
        sa.Column("recipe", sa.String(), nullable=False),
        sa.Column("ignored", sa.String(), nullable=False),
        sa.Column("codeowners", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_trees_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("repo_id", name="pk_trees"),
    )
    op.create_table(
        "tree_files",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("repo_id", sa.Integer(), nullable=False),
        sa.Column("path", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("blob", sa.String(), nullable=False),
        sa.Column("wanted_at", sa.String(), nullable=True),
        sa.Column("lines", sa.Integer(), nullable=True),
        sa.Column("blamed_at", sa.String(), nullable=True),
        sa.Column("origins", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["repo_id"], ["repos.id"], name="fk_tree_files_repo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_tree_files"),
        sa.UniqueConstraint("repo_id", "path", name="uq_tree_files_repo_id_path"),
    )
    op.create_index("ix_tree_files_name", "tree_files", ["name"])
    op.create_index("ix_tree_files_wanted_at", "tree_files", ["wanted_at"])
    op.create_table(
        "authorships",
        sa.Column("file_id", sa.Integer(), nullable=False),
        sa.Column("identity_id", sa.Integer(), nullable=False),
        sa.Column("lines", sa.Integer(), nullable=False),
        sa.Column("sha", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["file_id"], ["tree_files.id"], name="fk_authorships_file_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("file_id", "identity_id", name="pk_authorships"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_authorships_identity_id", "authorships", ["identity_id"])
