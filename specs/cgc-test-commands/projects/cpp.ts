import { ANSWER, withTests } from "./project.ts";

const HEAD = "cmake_minimum_required(VERSION 3.20)\nproject(till C CXX)\n";
const LIB = { "answer.h": `static inline int answer(void) { return ${ANSWER}; }\n` };
const program = (n) => `#include "../answer.h"\nint main(void) { return answer() == ${n}; }\n`;
const google = (n) =>
  `#include <gtest/gtest.h>\n#include "../answer.h"\nTEST(Till${n}, Answers) { EXPECT_NE(answer(), ${n}); }\n`;

const ctest = (options: string, target: string, filter: string) =>
  `cmake -S . -B build${options} && cmake --build build --target ${target} && ctest --test-dir build --output-on-failure --no-tests=error -R '${filter}'`;

export const CMAKE = {
  "a function that adds each test, behind an option": withTests(["tests/a_test.c", "tests/b_test.c"], program, {
    files: {
      ...LIB,
      "CMakeLists.txt": `${HEAD}option(TILL_TESTS "Build them" OFF)\nif(TILL_TESTS)\n  enable_testing()\n  add_subdirectory(tests)\nendif()\n`,
      "tests/CMakeLists.txt": `function(till_test file) # (one program each)
  get_filename_component(name "\${file}" NAME_WE)
  add_executable(\${name} \${file})
  add_test(NAME till.\${name} COMMAND \${name})
endfunction()
file(GLOB files *_test.c)
foreach(file IN LISTS files)
  till_test(\${file})
endforeach()
`,
    },
    commands: ["a_test", "b_test"].map((name) => ctest(" -DTILL_TESTS=ON", name, `^(till\\.${name})$`)),
    needs: ["cmake", "c++"],
  }),
  "GoogleTest's discovered cases": withTests(["tests/a_test.cc", "tests/b_test.cc"], google, {
    files: {
      ...LIB,
      "CMakeLists.txt": `${HEAD}include(CTest)
find_package(GTest REQUIRED)
file(GLOB_RECURSE sources tests/*.cc)
add_executable(\${PROJECT_NAME}_tests \${sources})
target_link_libraries(till_tests GTest::gtest_main)
include(GoogleTest)
gtest_discover_tests(till_tests)
`,
    },
    commands: [ctest("", "till_tests", "(Till1|Till2)[./]")],
    needs: ["cmake", "c++"],
  }),
};

export const OTHER_BUILDS = {
  Make: withTests(["tests/till.c"], program, {
    files: { ...LIB, Makefile: "check:\n\tcc -o till tests/till.c && ./till\n" },
    commands: ["make check"],
    needs: ["make", "cc"],
  }),
  Meson: withTests(["tests/till.c"], program, {
    files: { ...LIB, "meson.build": "project('till', 'c')\ntest('till', executable('till', 'tests/till.c'))\n" },
    commands: ["meson setup --reconfigure build && meson test -C build --print-errorlogs"],
    needs: ["meson", "cc"],
  }),
};
