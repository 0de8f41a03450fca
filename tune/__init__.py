"""Training of the built-in writing model. Nothing here is needed to run rigor."""
