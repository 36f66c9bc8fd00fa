"""One module for each operation of the protocol, each with a `run(request, progress)`."""
