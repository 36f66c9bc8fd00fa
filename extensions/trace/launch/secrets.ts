/** The secrets that a plan holds, which the redactor must know before the server can repeat them. */
import { unescape as percentDecode } from "node:querystring";
import type { TracePlan } from "../plan.ts";
import type { Redactor } from "../redact.ts";

const SECRET_NAME = /(^|_)(KEYS?|SALT|PEPPER|SEED|PRIVATE|WEBHOOK|LICEN[CS]E|CERT)(_|$)/i;
/** A long run of letters and digits with both in it, as a generated key has and a word or a host's name has not. */
const RANDOM_RUN = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export function learnSecrets(redactor: Redactor, { before, request, args, env }: TracePlan): void {
  for (const each of [...before, request]) redactor.learnRequest(each);
  redactor.learnPairs(flagsIn(args));
  // This includes values that a declared variable overrides, since the server may read the file itself.
  redactor.learnEnvironment(env.fromFile);
  for (const secret of Object.entries(env.fromFile).flatMap(secretsOf)) redactor.learn(secret);
}

/** Reads both `--token=abc` and `--token abc`. */
function flagsIn(args: string[]): [name: string, value: string][] {
  return args.flatMap((arg, index) => {
    const [, name, value = args[index + 1]] = /^--?([\w-]+)(?:=(.*))?$/s.exec(arg) ?? [];
    return name && value && !value.startsWith("--") ? [[name, value]] : [];
  });
}

/** An env file is where secrets are kept, so its values count as secrets on weaker signs than others do. */
function secretsOf([name, value]: [string, string]): string[] {
  // A connection string stays readable, and its password is hidden also where a driver has taken it out.
  const [, password] = /:\/\/[^\s/:@]*:([^\s/]+)@/.exec(value) ?? [];
  if (password) return [password, percentDecode(password)];
  const randomParts = value.split(/[^\w+-]/).filter((part) => RANDOM_RUN.test(part));
  return SECRET_NAME.test(name) || randomParts.length > 0 ? [value, ...randomParts] : [];
}
