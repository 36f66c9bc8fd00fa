/** A test case is given its fields before each test, and its URLs are often among them. */
import { assumedFrame } from "../../../routes/run/assume.ts";
import { lineageOf } from "../../../routes/run/classes.ts";
import { firstFound } from "../../../routes/run/members.ts";
import type { Instance, Thunk } from "../../../routes/run/values.ts";

const SET_UP = /^(setUp|asyncSetUp|setup_method|setUpTestData|setUpClass)$/;

export function fieldFromSetUp(self: Instance, name: string): Thunk | undefined {
  if (!self.class.frame.unit.isTest) return undefined;
  return firstFound(lineageOf(self.class), ({ frame }) => {
    const setters = frame.children.filter(
      (block) => SET_UP.test(block.name ?? "") && block.bindings.some(([bound]) => bound === `.${name}`),
    );
    return firstFound(setters, (block) => assumedFrame({ kind: "function", block, frame, self }).last(`.${name}`));
  });
}
