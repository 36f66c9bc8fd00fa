/** A reader that goes wrong in the way that a call names. */
import { syntax as python } from "../../extensions/code/languages/python/reader.ts";

const TROUBLES = {
  throws() {
    throw new Error("no such luck");
  },
  overflows: () => TROUBLES.overflows() + 1,
  exits: () => process.exit(1),
  spins() {
    for (;;);
  },
};

const call = {
  isCall: true,
  read(reader, node) {
    TROUBLES[node.textOf("function")]?.();
    python.constructs.call.read(reader, node);
  },
};

export const syntax = { ...python, constructs: { ...python.constructs, call } };
