"""What a language model wrote."""
