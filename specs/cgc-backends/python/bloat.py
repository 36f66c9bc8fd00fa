"""Does to a Kuzu file what setting strings in place does: `bloat.py <file> <times> [erase]`."""

import sys

import kuzu

file, times = sys.argv[1], int(sys.argv[2])
SET = "MATCH (f:Function {name: 'lib_0_1'}) SET f.source = f.source"

with kuzu.Database(file) as database, kuzu.Connection(database) as connection:
    for _ in range(times):
        connection.execute(SET)
        connection.execute("CHECKPOINT")
    if "erase" in sys.argv:
        connection.execute("MATCH (f:Function) SET f.source = ''")
