"""A Question in, a Reply out: a file per kind of answer."""
