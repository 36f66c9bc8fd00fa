/** The usual runner of some languages that have no folder of their own. */
import type { Runner, TestConventions } from "../language.ts";

function runner(marker: string, command: string): Runner {
  return { markers: [marker], command: (files) => [...command.split(" "), ...files] };
}

export const OTHER_TESTS: TestConventions[] = [
  { sources: /\.rb$/, runner: { ...runner("Gemfile", "bundle exec rspec"), takes: /_spec\.rb$/ } },
  { sources: /\.php$/, folderModules: ["index"], runner: runner("composer.json", "vendor/bin/phpunit") },
  { sources: /\.exs?$/, runner: { ...runner("mix.exs", "mix test"), takes: /\.exs$/ } },
  { sources: /\.dart$/, runner: runner("pubspec.yaml", "dart test") },
];
