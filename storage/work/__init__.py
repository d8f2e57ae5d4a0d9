"""Work items and roll-ups, which are derived and can be rebuilt."""
