/** PHP, against a trace of each project's own tests. It needs Debian's `phpunit`, `php-xdebug` and `php-psr-container`. */
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { filesUnder } from "../../../../specs/linker/facts.ts";
import { debianSource } from "../../debian.ts";
import { consult, maxBuffer } from "../../oracles.ts";
import { type Corpus, type ResolvedCall, type Subject, type Truth, truthFrom } from "../../truth.ts";

const FILES = /\.php$/;
const CALL = /(->|::)?(?<!function\s+&?|new\s+[\w\\]*|[\w$])(\w+)(?=\s*\()/g;

/** A function that ran, as `calls.php` gives it. One outside of the project has no place. */
interface Arrival extends Pick<Subject, "name" | "sites" | "overrides"> {
  place: Pick<Subject, "path" | "line"> | null;
  isMethod: boolean;
}

function arrivalsIn(root: string, tests: string, script: string): Arrival[] {
  const scratch = mkdtempSync(join(tmpdir(), "pi-cgc-php-"));
  try {
    const settings = [
      "mode=trace",
      "start_with_request=yes",
      "trace_format=1",
      "trace_output_name=trace",
      "collect_params=0",
    ];
    const flags = [...settings, "use_compression=0", `output_dir=${scratch}`].flatMap((each) => [
      "-d",
      `xdebug.${each}`,
    ]);
    const phpunit = execFileSync("which", ["phpunit"], { encoding: "utf8" }).trim();
    const bootstrap = join(dirname(script), "bootstrap.php");
    // A test that fails for want of a package still shows where its calls went.
    spawnSync(
      "php",
      [...flags, phpunit, "--no-configuration", "--do-not-cache-result", "--bootstrap", bootstrap, tests],
      {
        cwd: root,
        stdio: "ignore",
      },
    );
    const options = { cwd: root, maxBuffer, encoding: "utf8" } as const;
    return JSON.parse(execFileSync("php", ["-d", "xdebug.mode=off", script, join(scratch, "trace.xt")], options));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Only a call that spells its function's name is scored. One that never ran is undecided. */
function truthOf(root: string, arrivals: Arrival[]): Truth {
  const written = filesUnder(root)
    .filter((path) => FILES.test(path))
    .flatMap((path) =>
      readFileSync(join(root, path), "utf8")
        .split("\n")
        .map((text, at) => ({ text, site: `${path}:${at + 1}` })),
    )
    .flatMap(({ text, site }) =>
      [...text.matchAll(CALL)].map(([, arrow, name = ""]) => ({ name, site, isMethod: arrow !== undefined })),
    );
  const ran = arrivals.flatMap((arrival) =>
    arrival.sites.map((site) => ({ arrival, key: `${arrival.name} ${arrival.isMethod} ${site}` })),
  );
  const byCall = Map.groupBy(ran, ({ key }) => key);
  const calls = written.flatMap(({ name, site, isMethod }): ResolvedCall[] => {
    const places = byCall.get(`${name} ${isMethod} ${site}`)?.flatMap(({ arrival }) => arrival.place ?? []);
    return places ? places.map(({ path, line }) => [name, `${path}:${line}`, site]) : [[name, undefined, site]];
  });
  const truth = truthFrom(calls);
  for (const subject of truth.definitions) {
    const isIt = ({ place }: Arrival): boolean => place?.path === subject.path && place.line === subject.line;
    subject.overrides = arrivals.filter(isIt).flatMap(({ overrides = [] }) => overrides);
  }
  return truth;
}

function project(name: string, version: string, tests: string): Corpus {
  const source = (): string => realpathSync(debianSource(name, version));
  const ask = (script: string): string => JSON.stringify(truthOf(source(), arrivalsIn(source(), tests, script)));
  const calls = (): Truth => consult(["languages/php/calls.php", "languages/php/index.ts"], source(), ask);
  return { name, source, files: FILES, oracle: "a run of its tests", calls };
}

export default [project("php-twig", "3.5.1-1+deb12u3", "tests"), project("php-parser", "4.15.4-1", "test/PhpParser")];
