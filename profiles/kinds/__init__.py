"""What kind of work a commit is."""
