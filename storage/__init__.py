"""The database: tables, migrations, writers and reports."""
