"""The facts about who contributes, and who comes and goes."""
