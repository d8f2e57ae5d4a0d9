"""Who is who: from the names and addresses in git to people, machines and organisations."""
