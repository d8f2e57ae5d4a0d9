"""Reading a commit message or a pull request's description once, before titles, kinds and search."""
