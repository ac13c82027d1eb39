"""The parts of the Variants page that state goals, check them and fit the rules to them."""
