"""The hazard rules of Immortal Legacy, by NSD Games: one module for each hazard, and their numbers in `data/`."""
