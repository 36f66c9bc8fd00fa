"""The self-test that the installed cgc must pass before the bridge writes or compares with it."""
