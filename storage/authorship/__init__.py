"""The files at each tip, and whose lines they hold."""
