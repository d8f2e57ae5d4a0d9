"""The screens about who knows and who wrote the code."""
