/** The syntax of an Angular template in a file of its own. The linker finds the component that names the file. */
import type { Rewritten, Syntax } from "../../../../read/syntax/syntax.ts";
import { syntax as typescript } from "../../reader.ts";
import { Output } from "../output.ts";
import { COMPONENT } from "../protocol.ts";
import { SourceSpan } from "../span.ts";
import { writeTemplate } from "./decorators.ts";

function rewrite(source: string): Rewritten {
  const output = new Output(source);
  writeTemplate(output, new SourceSpan(source, 0, source.length), COMPONENT);
  return output.finish();
}

export const syntax: Syntax = { ...typescript, rewrite };
