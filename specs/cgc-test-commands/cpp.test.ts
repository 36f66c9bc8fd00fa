/** The commands for C and C++. `npm run test:runners` runs the same projects for real. */
import { afterAll, expect, test } from "bun:test";
import { Tests } from "../../extensions/code/languages/tests.ts";
import { Sandbox } from "../support/sandbox.ts";
import { commandsIn } from "./printed.ts";
import { CMAKE, OTHER_BUILDS } from "./projects/cpp.ts";
import { filesOf } from "./projects/project.ts";

const box = new Sandbox();
afterAll(() => box.close());
let count = 0;
const printed = (files, ...paths) => commandsIn(box.folder(`${count++}`, files), paths);

const MAIN = "int main(void) { return 0; }\n";
const withLists = (text: string) => ({ "CMakeLists.txt": `project(p)\n${text}\n`, "a_test.c": MAIN });

test.each(Object.entries(CMAKE))("CMake: %s", (_name, project) => {
  const files = filesOf(project, 0);
  const resaved = Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
  for (const each of [files, Object.fromEntries(resaved)]) {
    expect(printed(each, ...project.tests)).toEqual({ lines: project.commands, caveats: [], reasons: [] });
  }
});

test.each(Object.entries(OTHER_BUILDS))("%s runs all its tests, and says so", (_name, project) => {
  const { lines, caveats } = printed(filesOf(project, 0), ...project.tests);
  expect([lines, caveats]).toEqual([project.commands, [expect.stringContaining("all the tests")]]);
});

test.each([
  ["add_executable(a other.c)\nenable_testing()\nadd_test(a a)", "no program in CMakeLists.txt"],
  ["add_executable(a a_test.c)\nenable_testing()", "CTest is not seen to run"],
  ["add_executable(a a_test.c)\nadd_test(a a)", "CTest is not seen to run"],
  ["function(again)\nagain()\nagain()\nendfunction()\nagain()", "no program in CMakeLists.txt"],
])("no command is given for %j", (lists, reason) => {
  expect(printed(withLists(lists), "a_test.c")).toMatchObject({
    lines: [],
    reasons: [expect.stringContaining(reason)],
  });
});

test("a function's keyword arguments are followed", () => {
  const lists = `enable_testing()
function(unit)
  cmake_parse_arguments(ARG "SLOW" "NAME" "SRCS;LIBS" \${ARGN})
  add_executable(\${ARG_NAME} \${ARG_SRCS})
  add_test(NAME \${ARG_NAME} COMMAND $<TARGET_FILE:\${ARG_NAME}>)
endfunction()
unit(NAME other SRCS b.c LIBS a_test.c)
unit(SLOW NAME cart SRCS b.c a_test.c LIBS m)`;
  expect(printed(withLists(lists), "a_test.c").lines).toEqual([
    expect.stringMatching(/--target cart .*'\^\(cart\)\$'/),
  ]);
});

test("a configured build folder is used, and a source under a condition gets a warning", () => {
  const lists =
    "enable_testing()\nadd_executable(a)\nif(WIN32)\ntarget_sources(a PRIVATE a_test.c)\nendif()\nadd_test(a a)";
  const { lines, caveats } = printed({ ...withLists(lists), "out/CMakeCache.txt": "" }, "a_test.c");
  expect([lines, caveats]).toEqual([[expect.stringContaining("-B out ")], [expect.stringContaining("if(WIN32)")]]);
});

test("a test holds cases or is a program among the tests, and a helper is neither", () => {
  const files = {
    "src/cart.cc": 'TEST_CASE("adds") {}\n',
    "src/main.c": MAIN,
    "src/cart_test.c": MAIN,
    "tests/boost.cpp": "BOOST_AUTO_TEST_CASE(adds) {}\n",
    "tests/helper.cc": "void help() {}\n",
    "tests/main.cc": "int main() { return RUN_ALL_TESTS(); }\n",
  };
  const tests = new Tests(box.folder("kinds", files));
  expect(Object.keys(files).filter((path) => tests.has(path))).toEqual([
    "src/cart.cc",
    "src/cart_test.c",
    "tests/boost.cpp",
  ]);
});
