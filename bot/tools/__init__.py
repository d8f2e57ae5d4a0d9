"""The facts, as functions from a viewer and a scope to a typed result. Nothing here knows of a screen."""
