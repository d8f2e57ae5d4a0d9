"""A Reply in, Block Kit, terminal text, Markdown or HTML out."""
