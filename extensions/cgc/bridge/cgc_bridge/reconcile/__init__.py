"""Finding where the database differs from the wanted graph, and writing only that."""
