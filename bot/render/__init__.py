"""A Reply in, Block Kit, terminal text or Markdown out."""
