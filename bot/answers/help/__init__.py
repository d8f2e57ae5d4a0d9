"""Help, status, and what is said when a question cannot be answered."""
