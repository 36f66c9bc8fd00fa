/** The tests that a source holds. */

const CASE =
  /^[ \t]*(?:(?:TYPED_)?TEST(?:_[FP])?|(?:TEMPLATE_|DOCTEST_|CATCH_)?(?:TEST_CASE\w*|SCENARIO\w*)|BOOST_\w+_TEST_CASE\w*|START_TEST|RUN_TEST|TEST_IMPL|QTEST_\w*MAIN|Test)\s*\(/m;
const MAIN = /^(?:int\s+)?main\s*\(/m;

/** GoogleTest, Catch2, doctest, Boost.Test, Check, Unity, Qt Test or Criterion. */
export function holdsCases(source: string): boolean {
  return CASE.test(source);
}

/** A `main` that only starts a framework holds no test of its own. */
export function isProgram(source: string): boolean {
  return MAIN.test(source) && !/\bRUN_ALL_TESTS\b|\bCatch::Session\b|\bdoctest::Context\b/.test(source);
}

export function googleSuitesIn(source: string): string[] {
  if (!/\bgtest\b|\bgmock\b|\b(?:EXPECT|ASSERT)_[A-Z]+\(/.test(source)) return [];
  return [...source.matchAll(/^[ \t]*(?:TYPED_)?TEST(?:_[FP])?\s*\(\s*(\w+)/gm)].map(([, suite = ""]) => suite);
}
