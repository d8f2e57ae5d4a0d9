"""A Reply as one web page that loads nothing and runs nothing."""
