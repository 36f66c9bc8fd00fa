/** C and C++, against libclang. */
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PYTHON } from "../../../../specs/support/sandbox.ts";
import { cached } from "../../../corpora.ts";
import { debianSource } from "../../debian.ts";
import { consult, maxBuffer } from "../../oracles.ts";
import type { Corpus, Truth } from "../../truth.ts";

const LIBCLANG = "18.1.1";
const FILES = /\.(?:c|cc|cpp|h)$/;

interface Build {
  name: string;
  version: string;
  /** The sources that its build compiles on Linux. */
  units: RegExp;
  flags(): string[];
}

function libclang(): string {
  return cached(`tools/libclang-${LIBCLANG}`, (scratch) => {
    execFileSync(PYTHON, ["-m", "pip", "install", "-q", "--target", scratch, `libclang==${LIBCLANG}`]);
    return join(scratch, ".");
  });
}

/** The wheel has none of the headers that come with a compiler, such as `stddef.h`. */
function compilerHeaders(): string[] {
  return ["-isystem", execFileSync("gcc", ["-print-file-name=include"], { encoding: "utf8" }).trim()];
}

function withGoogleTest(...flags: string[]): string[] {
  const root = debianSource("googletest", "1.12.1-0.2");
  const headers = ["googletest", "googlemock"].flatMap((part) => ["-isystem", join(root, part, "include")]);
  return ["-std=c++14", ...flags, ...headers];
}

function callsIn(root: string, { units, flags }: Build): Truth {
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) => FILES.test(path));
  const sources = files.filter((path) => units.test(path)).sort();
  const answer = consult(["languages/cpp/clang_calls.py"], root, (script) => {
    const options = { cwd: root, env: { ...process.env, PYTHONPATH: libclang() }, maxBuffer };
    return execFileSync(PYTHON, [script, ...sources, "--", ...flags(), ...compilerHeaders()], options);
  });
  const { read, ...truth } = answer as Truth & { read: string[] };
  return { ...truth, unread: files.filter((path) => !read.includes(path)) };
}

function corpusOf(build: Build): Corpus {
  const source = (): string => debianSource(build.name, build.version);
  return {
    name: build.name,
    source,
    files: FILES,
    calls: () => callsIn(source(), build),
    target: { recall: 92, precision: 98 },
    oracle: `libclang ${LIBCLANG}`,
  };
}

/** The files of libuv that are for other systems. */
const NOT_LINUX =
  /win\/|runner-win|aix|bsd|cygwin|darwin|fsevents|haiku|hurd|ibmi|kqueue|no-proctitle|os390|posix-|pthread-fixes|qnx|sunos|sysinfo|getentropy/;

const BUILDS: Build[] = [
  {
    name: "yaml-cpp",
    version: "0.7.0+dfsg-8",
    units: /\.cpp$/,
    flags: () => withGoogleTest("-Iinclude", "-Isrc", "-Itest"),
  },
  {
    name: "leveldb",
    version: "1.23-4",
    units: /^(?!.*windows|benchmarks\/db_bench_).*\.cc$/,
    flags: () => withGoogleTest("-I.", "-Iinclude", "-DLEVELDB_PLATFORM_POSIX"),
  },
  {
    name: "libuv1",
    version: "1.44.2-1+deb12u1",
    units: new RegExp(`^(?!.*(?:${NOT_LINUX.source})).*\\.c$`),
    flags: () => ["-Iinclude", "-Isrc", "-D_GNU_SOURCE"],
  },
];

export default BUILDS.map(corpusOf);
