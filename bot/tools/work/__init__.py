"""The facts about the work in a scope: its figures, projects, documents and repositories."""
