schema: spec-driven
context: |
  pi-cgc is an extension for the Pi coding agent that keeps a CodeGraphContext (cgc) index true.
  Each scenario has a test of the same title in specs/<capability>/, and specs/project/coverage.test.ts checks that.
