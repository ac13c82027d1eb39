"""The parts of the Variants page that state goals, check them, fit the rules to them, and hand over the edition."""
