"""The screens about who contributes, and who comes and goes."""
