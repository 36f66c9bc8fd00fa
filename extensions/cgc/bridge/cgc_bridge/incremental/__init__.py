"""Building only the part of the graph that an edit can have changed, with cgc's own pipeline."""
