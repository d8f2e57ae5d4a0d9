"""What a language model is asked, and the rules that its replies must pass."""
