/** The server's environment: an allowlist of ours, then the env file, then what the call declared. */
import { readFileSync, statSync } from "node:fs";
import { parseEnv } from "node:util";
import { TraceError } from "../errors.ts";
import { refuse } from "./paths.ts";

export type EnvVariables = Record<string, string>;

const MAX_FILE_BYTES = 256 * 1024;
const NAME = /^[a-z_][\w.-]*$/i;

const INHERITED = [
  ...["PATH", "HOME", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "TMPDIR", "NODE_ENV"],
  ...["SystemRoot", "USERPROFILE", "TEMP", "TMP"],
];

/**
 * Variables that can load code, grouped by the program that reads them. Each names code to load, a place to look for
 * it, or a file of settings that can.
 */
const LOADS_CODE = Object.values({
  node: "NODE_(OPTIONS|PATH|REPL_EXTERNAL_MODULE|COMPILE_CACHE|ICU_DATA|CHANNEL_FD|UNIQUE_ID)|OPENSSL_(CONF.*|MODULES|ENGINES)",
  // Not all of LD_, with which LaunchDarkly's settings start too.
  linker: "LD_(PRELOAD|AUDIT|LIBRARY_PATH|ORIGIN_PATH).*|DYLD_.*|GCONV_PATH|LIBPATH",
  lookup: "PATH|PATHEXT|HOME|USERPROFILE|SYSTEMROOT|XDG_CONFIG_HOME",
  shells: "SHELL|COMSPEC|BASH_ENV|BASH_FUNC_.*|SHELLOPTS|BASHOPTS|PS4|ZDOTDIR",
  packageManagers: "P?NPM_CONFIG_.*|NPM_(NODE_)?EXECPATH|YARN_.*|COREPACK_.*|BUN_OPTIONS",
  tools:
    "ESBUILD_BINARY_PATH|SWC_BINARY_PATH|NEXT_SWC_PATH|NAPI_RS_NATIVE_LIBRARY_PATH|PRISMA_.*_(BINARY|LIBRARY)|" +
    "TS_NODE_(COMPILER|TRANSPILER|PROJECT)|TSX_TSCONFIG_PATH|FASTIFY_(REQUIRE|IMPORT|CONFIG)|DOTENV_CONFIG_PATH",
  otherRuntimes:
    "PYTHON(PATH|HOME|STARTUP)|PERL5?(OPT|LIB)|RUBY(OPT|LIB)|(JAVA_TOOL|_JAVA|JDK_JAVA)_OPTIONS|CLASSPATH|" +
    "GIT_(SSH|SSH_COMMAND|EXEC_PATH|ASKPASS|CONFIG.*)",
  ours: "PI_CGC_TRACE_.*",
});
/** They are refused in any letter case, since Windows and npm ignore it. */
const REFUSED = new RegExp(`^(${LOADS_CODE.join("|")})$`, "i");

/** The allowlisted variables that Pi has, and those that the user added by name. */
export function inheritedVariables(allowed: string[] = []): NodeJS.ProcessEnv {
  const names = [...INHERITED, ...allowed].filter((name) => process.env[name] !== undefined);
  return Object.fromEntries(names.map((name) => [name, process.env[name]]));
}

/** Parsed here and not by `node --env-file`, which would act on a NODE_OPTIONS in it. */
export function readEnvFile(file: string, shownAs: string): EnvVariables {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES)
    refuse(`The env file ${shownAs} is not a file of at most 256 KiB.`);
  const text = new TextDecoder().decode(readFileSync(file));
  if (text.includes("\0")) {
    const problem = `The env file ${shownAs} is not UTF-8 text. It may be UTF-16, which Windows PowerShell writes.`;
    throw new TraceError("NODE_SERVER_SOURCE_REFUSED", problem, "Save it as UTF-8.");
  }
  // A line that is not an assignment gives a malformed name. That is dropped unseen, as it may be part of a secret.
  const pairs = Object.entries(parseEnv(text) as EnvVariables).filter(([name]) => NAME.test(name));
  return checkVariables(Object.fromEntries(pairs), `envFile ${shownAs}`);
}

export function checkVariables(variables: EnvVariables, source: string): EnvVariables {
  const names = Object.keys(variables);
  const malformed = names.find((name) => !NAME.test(name));
  if (malformed !== undefined)
    throw new TraceError("INVALID_ARGUMENTS", `${source}: ${JSON.stringify(malformed)} is not a variable's name.`);
  refuseCodeLoaders(names, source);
  return variables;
}

export function refuseCodeLoaders(names: string[], source: string): void {
  const refused = names.filter((name) => REFUSED.test(name));
  if (refused.length > 0)
    throw new TraceError(
      "INVALID_ARGUMENTS",
      `${source}: ${refused.join(", ")} can load code, and cannot be declared.`,
    );
}
