/** Build constraints: a `//go:build` line, and a system or a processor at the end of a file's name. */

const SYSTEMS = "aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows";
const PROCESSORS = "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm";
const PLATFORMS = new Set(`${SYSTEMS} ${PROCESSORS}`.split(" "));
const GO_NAMES: Record<string, string> = { win32: "windows", sunos: "solaris", x64: "amd64", ia32: "386" };
const HERE = [process.platform, process.arch].map((name) => GO_NAMES[name] ?? name);
/** The toolchain sets these, so `-tags` must not. */
const TOOLCHAIN = /^(?:unix|cgo|gc|gccgo|race|ignore|go1\.\d+)$/;
const MAX_FREE_TAGS = 8;

function holdsHere(tag: string): boolean {
  return HERE.includes(tag) || /^(?:cgo|gc|go1\.\d+)$/.test(tag) || (tag === "unix" && !HERE.includes("windows"));
}

/** The tags under which a test file is built on this machine, as near to `usual` as can be. Undefined if none will do. */
export function tagsToBuild(path: string, source: string, usual: string[]): string[] | undefined {
  // In `name_linux_amd64_test.go`, up to two words before `test` may name a platform.
  const fileName = path.split("/").at(-1) ?? "";
  const suffixes = fileName.split("_").slice(1, -1).slice(-2);
  const platforms = PLATFORMS.has(suffixes.at(-1) ?? "") ? suffixes.filter((word) => PLATFORMS.has(word)) : [];
  if (!platforms.every(holdsHere)) return undefined;

  const constraint = /^\/\/go:build (.*)/m.exec(source.split(/^package /m)[0] ?? "")?.[1];
  if (!constraint) return usual;
  const named = new Set(constraint.match(/[\w.]+/g));
  const free = [...named].filter((tag) => !PLATFORMS.has(tag) && !TOOLCHAIN.test(tag)).slice(0, MAX_FREE_TAGS);
  let choices = [usual.filter((tag) => !free.includes(tag))];
  for (const tag of free) choices = [...choices, ...choices.map((tags) => [...tags, tag])];
  return [usual, ...choices].find((tags) =>
    evaluateConstraint(constraint, (tag) => tags.includes(tag) || holdsHere(tag)),
  );
}

/** Evaluates a `//go:build` expression. Each tag becomes 1 or 0, and then each bracket does, from the innermost outwards. */
function evaluateConstraint(expression: string, isSet: (tag: string) => boolean): boolean {
  const flat = (text: string): boolean =>
    text.split("||").some((all) => all.split("&&").every((term) => term === "1" || term === "!0"));
  let text = expression.replace(/[\w.]+/g, (tag) => (isSet(tag) ? "1" : "0")).replace(/\s/g, "");
  const innermost = /\(([^()]*)\)/;
  while (innermost.test(text)) text = text.replace(innermost, (_, inner) => (flat(inner) ? "1" : "0"));
  return flat(text);
}
