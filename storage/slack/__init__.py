"""The workspace's members, and the state of conversations."""
