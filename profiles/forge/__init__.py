"""What a forge adds to git, in no forge's own terms."""
