"""The owners that a CODEOWNERS file declares, as each forge reads it."""
