"""Teams: Slack's user groups, and lists that were made here."""
