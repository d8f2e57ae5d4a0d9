"""Answers that a language model writes from the tools. Only `agent` and `trial` import pydantic-ai."""
