/** Chooses the Python for `/cgc setup`. Outside this range, cgc's dependencies have no wheels. */
import { findExecutables, pythonLaunchers } from "../process/platform.ts";
import { type Outcome, succeeded } from "../process/runner.ts";
import { failureReason } from "./output.ts";

/** Newest first. */
const VERSIONS = ["3.14", "3.13", "3.12", "3.11", "3.10"];

export const PYTHON_RANGE = "Python 3.10 to 3.14";
/** Left to itself, uv fetches the newest Python there is. */
export const UV_PYTHON_REQUEST = ">=3.10,<3.15";

/** Debian ships `ensurepip` apart from Python, and `venv` fails without it. */
const PROBE = "import sys; print('version %d.%d' % sys.version_info[:2]); import ensurepip";
const MAX_REASONS = 3;

export type Argv = [string, ...string[]];

/** Its message says what is wrong with the Pythons that were found. */
export class NoPythonError extends Error {}

/** The user's default Python comes first. Every one on `PATH` counts, since a shim can hide one that works. */
export function pythonCandidates(path?: string): Argv[] {
  const names = ["python3", "python", ...VERSIONS.map((version) => `python${version}`)];
  const programs = names.flatMap((name) => findExecutables(name, path));
  return [...programs.map((program): Argv => [program]), ...pythonLaunchers(VERSIONS)];
}

/** The first candidate that will do. Otherwise it throws what is wrong with the first few. */
export async function choosePython(candidates: Argv[], run: (argv: Argv) => Promise<Outcome>): Promise<Argv> {
  const programByFault = new Map<string, string>();
  for (const python of candidates) {
    // `-E`, since Python 2 has no `-I` and should still tell its version.
    const fault = faultOf(await run([...python, "-E", "-c", PROBE]));
    if (!fault) return python;
    if (!programByFault.has(fault)) programByFault.set(fault, python.join(" "));
  }
  const reasons = [...programByFault].slice(0, MAX_REASONS).map(([fault, program]) => `${program} ${fault}`);
  throw new NoPythonError(reasons.length > 0 ? reasons.join("; ") : "neither uv nor Python is on PATH");
}

function faultOf(outcome: Outcome): string | undefined {
  const version = /^version (\S+)/m.exec(outcome.stdout)?.[1];
  if (!version) return `does not run (${failureReason(outcome)})`;
  if (!VERSIONS.includes(version)) return `is Python ${version}`;
  return succeeded(outcome) ? undefined : `lacks the package python${version}-venv`;
}
