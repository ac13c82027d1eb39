"""The hazards of fifth edition, from the SRD 5.2.1."""
