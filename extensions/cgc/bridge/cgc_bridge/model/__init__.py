"""The graph that a fresh `cgc index .` would write, built in memory by cgc's own pipeline."""
