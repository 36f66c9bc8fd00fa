"""A reader for each language that has queries."""
