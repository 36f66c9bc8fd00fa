"""Adds and removes calls from one function to two regions of a Kuzu file, which scrambles others in one direction."""

import sys

import kuzu

ENDS = "(a:Function {name: 'k0'}), (b:Function) WHERE b.name IN ['k5', 'k4150']"

with kuzu.Database(sys.argv[1]) as database, kuzu.Connection(database) as connection:
    for _ in range(2):
        connection.execute(f"MATCH {ENDS} CREATE (a)-[:CALLS {{line_number: -1, args: ['x']}}]->(b)")
        connection.execute("CHECKPOINT")
        connection.execute("MATCH (:Function)-[r:CALLS {line_number: -1}]->(:Function) DELETE r")
        connection.execute("CHECKPOINT")
