"""What several screens share: wording, controls and charts."""
