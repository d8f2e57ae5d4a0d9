"""Work items, and adding work up."""
