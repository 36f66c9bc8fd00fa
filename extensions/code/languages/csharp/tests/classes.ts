/** The classes of a test file, since `dotnet test` selects by name and not by file. */

/** A file that is named as a test, or any file of a project that is. */
export const TEST_NAME = /(?:Tests?|Specs?|Facts)\.cs$|(?:^|[/.]|[a-z])(?:Tests|Specs)\/|(?:^|[/.])Test\//;

/** Of xUnit, NUnit, MSTest and TUnit. A project's own kinds are named like them, as `SkippableFact` is. */
const TEST_ATTRIBUTE =
  /(?:^|[{};][ \t])[ \t]*\[(?:.{0,200}[,[] ?)?(?:[\w.]+\.)?(?:\w*(?:Fact|Theory|TestMethod)|Test|TestCase|TestCaseSource)(?:Attribute)?\s*[\](,]/m;
const INHERITS_TESTS = /\bclass \w*(?:Tests?|Specs?|Facts)\b[^{:]*:\s*[\w.]*(?:Test|Spec|Facts)/;
const CLASS = /^([ \t]*)(?:\[.*\][ \t]*)?((?:[a-z]+ )*)(?:class|record(?: class)?) (\w+)/gm;
const NAMESPACE = /^[ \t]*namespace\s+([\w.]+)/gm;

/** Whether the source has tests that can be run, which those of an abstract class cannot. */
export function holdsTests(source: string): boolean {
  const hasConcreteClass = [...source.matchAll(CLASS)].some(([, , modifiers]) => !modifiers?.includes("abstract"));
  return hasConcreteClass && (TEST_ATTRIBUTE.test(source) || INHERITS_TESTS.test(source));
}

/** The full name of each test in the source holds one of these. A nested class's starts with its outer one's. */
export function testPrefixes(source: string): string[] {
  const classes = [...source.matchAll(CLASS)].map(([, indent = "", , name = ""]) => ({ depth: indent.length, name }));
  const outermost = classes.filter(({ depth }) => depth <= (classes[0]?.depth ?? 0));
  const namespaces = [...source.matchAll(NAMESPACE)].map(([, name]) => name);
  if (namespaces.length > 1) return classes.map(({ name }) => name);
  return outermost.map(({ name }) => [...namespaces, name].join("."));
}
