"""Adapts cgc's library to the extension. It decides nothing: policy stays in TypeScript."""
