"""Opening cgc's database, and reading and writing it in bulk on each backend."""
