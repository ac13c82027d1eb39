"""One module for each hazard of the chapter, and for what treats it."""
