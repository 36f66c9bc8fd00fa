import { ANSWER, withTests } from "./project.ts";

const CRATE = '[package]\nname = "till"\nversion = "0.1.0"\nedition = "2021"\n';
const LIB = { "src/lib.rs": `pub fn answer() -> u8 { ${ANSWER} }\n` };
const rust = (n) => `#[test]\nfn answers() { assert_ne!(till::answer(), ${n}); }\n`;

export const CARGO = {
  "autotests = false": withTests(["tests/shapes.rs", "checks/slow.rs"], rust, {
    files: {
      ...LIB,
      "Cargo.toml": `${CRATE}autotests = false # one binary links sooner
[features]
slow = []
[[test]]
name = "integration"
path = "tests/all.rs"
[[test]]
name = "slow"
path = "checks/slow.rs"
required-features = ["slow"]
`,
      "tests/all.rs": "mod shapes;\n",
    },
    commands: ["cargo test --test integration", "cargo test --features slow --test slow"],
    needs: ["cargo"],
  }),
  "a folder as a target, and tests behind a feature": withTests(
    ["tests/api/shapes.rs", "tests/extra.rs"],
    (n) => `${n === 2 ? '#![cfg(feature = "extra")]\n' : ""}${rust(n)}`,
    {
      files: { ...LIB, "Cargo.toml": `${CRATE}[features]\nextra = []\n`, "tests/api/main.rs": "mod shapes;\n" },
      commands: ["cargo test --test api", "cargo test --features extra --test extra"],
      needs: ["cargo"],
    },
  ),
  "unit tests in a module behind a feature": withTests(["src/net/dial.rs"], (n) => rust(n).replace("till", "crate"), {
    files: {
      "Cargo.toml": `${CRATE}[features]\nnet = []\n`,
      "src/lib.rs": `${LIB["src/lib.rs"]}#[cfg(feature = "net")]\npub mod net;\n`,
      "src/net/mod.rs": "mod dial;\n",
    },
    commands: ["cargo test --features net"],
    needs: ["cargo"],
  }),
  "unit tests in the root of a workspace": withTests(
    ["src/lib.rs"],
    (n) => `${LIB["src/lib.rs"]}#[cfg(test)]\nmod tests {\n${rust(n).replace("till", "super")}}\n`,
    {
      files: {
        "Cargo.toml": `${CRATE}[workspace]\nmembers = ["cli"]\ndefault-members = ["cli"]\n`,
        "cli/Cargo.toml": CRATE.replace("till", "cli"),
        "cli/src/lib.rs": "",
      },
      commands: ["cargo test -p till"],
      needs: ["cargo"],
    },
  ),
};

const go = (n) => `${n === 2 ? "//go:build integration && !(short || plan9)\n\n" : ""}package sum

import "testing"

func TestAnswer${n}(t *testing.T) {
	if Answer() == ${n} {
		t.Fail()
	}
}
`;

export const GO = {
  "a build tag": withTests(["sum/a_test.go", "sum/b_test.go"], go, {
    files: {
      "go.mod": "module example.invalid/till\n",
      "sum/sum.go": `package sum\n\nfunc Answer() int { return ${ANSWER} }\n`,
      Makefile: "test:\n\tCGO_ENABLED=0 go test -timeout 5m -run Smoke -v ./...\n",
    },
    commands: [
      "CGO_ENABLED=0 go test -timeout 5m -v ./sum",
      "CGO_ENABLED=0 go test -timeout 5m -v -tags=integration ./sum",
    ],
    needs: ["go"],
  }),
};

const RUBY = { "lib/code.rb": `def answer\n  ${ANSWER}\nend\n` };
const rspec = (n) => `require "code"\nRSpec.describe("answer") { it("is right") { expect(answer).not_to eq(${n}) } }\n`;
const minitest = (n) => `require "minitest/autorun"
require "code"
class AnswerTest < Minitest::Test
  def test_answer = refute_equal(${n}, answer)
end
`;
const phpunit = (n) => `<?php
require_once __DIR__ . "/../code.php";
class A${n}Test extends PHPUnit\\Framework\\TestCase {
  function testAnswer() { $this->assertNotEquals(${n}, answer()); }
}
`;
const exunit = (n) =>
  `defmodule A${n}Test do\n  use ExUnit.Case\n  test "answer", do: assert(Till.answer() != ${n})\nend\n`;
const dart = (n) => `void main() { test("answer", () => expect(answer(), isNot(${n}))); }\n`;

export const OTHERS = {
  RSpec: withTests(["spec/a_spec.rb", "spec/[id]/b_spec.rb"], rspec, {
    files: { ...RUBY, Gemfile: 'gem "rspec"\n' },
    commands: ["bundle exec rspec spec/a_spec.rb 'spec/[id]/b_spec.rb'"],
    needs: ["bundle", "rspec"],
  }),
  Minitest: withTests(["test/a_test.rb", "test/b_test.rb"], minitest, {
    files: { ...RUBY, Gemfile: 'gem "minitest"\n' },
    commands: ["bundle exec ruby -Ilib -Itest test/a_test.rb && bundle exec ruby -Ilib -Itest test/b_test.rb"],
    needs: ["bundle"],
  }),
  PHPUnit: withTests(["tests/A1Test.php", "tests/A2Test.php"], phpunit, {
    files: { "composer.json": "{}", "code.php": `<?php\nfunction answer() { return ${ANSWER}; }\n` },
    commands: ["vendor/bin/phpunit tests/A1Test.php && vendor/bin/phpunit tests/A2Test.php"],
    needs: ["phpunit"],
    setup: 'mkdir -p vendor/bin && ln -s "$(command -v phpunit)" vendor/bin',
  }),
  Mix: withTests(["test/a_test.exs", "test/[id]/b_test.exs"], exunit, {
    files: {
      "mix.exs":
        'defmodule Till.MixProject do\n  use Mix.Project\n  def project, do: [app: :till, version: "1.0.0"]\nend\n',
      "lib/till.ex": `defmodule Till do\n  def answer, do: String.to_integer("${ANSWER}")\nend\n`,
      "test/test_helper.exs": "ExUnit.start()\n",
    },
    commands: ["mix test test/a_test.exs 'test/[id]/b_test.exs'"],
    needs: ["mix"],
  }),
  Dart: withTests(["test/a_test.dart"], dart, {
    files: { "pubspec.yaml": "name: till\nenvironment:\n  sdk: ^3.0.0\n" },
    commands: ["dart test test/a_test.dart"],
    printedOnly: "its test package comes from pub",
  }),
  Flutter: withTests(["test/a_test.dart"], dart, {
    files: { "pubspec.yaml": "name: till\ndev_dependencies:\n  flutter_test:\n    sdk: flutter\n" },
    commands: ["flutter test test/a_test.dart"],
    printedOnly: "its SDK is in no package registry",
  }),
};
