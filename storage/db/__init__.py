"""Connections, sessions, locks, the schema and backups. Times are Unix seconds and months are `YYYY-MM`."""
