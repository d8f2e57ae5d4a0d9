"""The scheduler, the sync queues and worker processes."""
