"""`bylines doctor`: checks of the whole set-up, each failure with its cure."""
