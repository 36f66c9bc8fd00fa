/** Why a server ended before it listened, as far as its output tells. */
import type { Outcome } from "../../process/runner.ts";
import { TraceError } from "../errors.ts";
import { isTypeScript, missingTsx } from "../launch/typescript.ts";
import type { TracePlan } from "../plan.ts";

const USAGE = [
  /^\W*(\w*error: )?usage\b/im,
  /^\s*(available )?commands( are)?:/im,
  /\b(missing|required|unknown) (argument|option|command)/i,
  /not enough non-option arguments/i,
];
const NEEDS_TSX = /ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX|Unknown file extension "\.[cm]?tsx?"/;
const SYNTAX_ERROR_AT_DECORATOR = /^\s*@\w+.*\n\s*\^/m;
/** Node reads no tsconfig.json, so it fails on what a compiler would have rewritten. */
const UNCOMPILED = [
  /Cannot use import statement outside a module/,
  /ERR_UNSUPPORTED_DIR_IMPORT|Cannot find module '[./]/,
  /does not provide an export named/,
  SYNTAX_ERROR_AT_DECORATOR,
];
const LACKS_METADATA = /decorator|metadata|can't resolve dependencies|Cannot read properties of undefined/i;

export const NO_METADATA = "tsconfig.json asks for decorator metadata, which neither tsx nor Node emits";

export function explainEarlyExit(plan: TracePlan, outcome: Outcome, output: string): TraceError {
  const ended = `The server ${describeExit(outcome)} before it listened on port ${plan.port}.`;
  const saysAny = (signs: RegExp[]): boolean => signs.some((sign) => sign.test(output));
  const isStripped = isTypeScript(plan.entry) && !plan.tsx;
  const isUncompiled = isStripped && saysAny(UNCOMPILED);
  const needsTsx = !plan.tsx && NEEDS_TSX.test(output);
  const mayLackMetadata = isUncompiled || needsTsx || LACKS_METADATA.test(output);
  if (plan.wantsDecoratorMetadata && mayLackMetadata)
    return new TraceError("SERVER_NEEDS_BUILD", `${ended} Its ${NO_METADATA}.`);
  if (needsTsx) return missingTsx("Node cannot run this TypeScript itself, and no tsx of the repository's was used.");
  if (isUncompiled)
    return new TraceError("SERVER_NEEDS_BUILD", `${ended} Node only strips types, and could not load this TypeScript.`);
  if (saysAny(USAGE)) return new TraceError("SERVER_NEEDS_ARGUMENTS", `${ended} It printed its usage.`);
  return new TraceError(outcome.code === 0 ? "SERVER_NOT_LISTENING" : "SERVER_CRASHED", ended);
}

export function describeExit({ code, signal }: Outcome): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
