"""Starting and stopping the bot, its connections and its threads."""
