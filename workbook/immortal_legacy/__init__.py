"""What only Immortal Legacy's pages share."""
