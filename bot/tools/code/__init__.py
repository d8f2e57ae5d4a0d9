"""Who knows the code, who wrote it, and whom it rests on."""
