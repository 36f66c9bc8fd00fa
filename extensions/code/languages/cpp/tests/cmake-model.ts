/** Which programs a CMake project builds from which sources, and which of them CTest runs. It follows every branch. */
import { posix } from "node:path";
import { globs } from "../../../testing/globs.ts";
import { joinPath, type ProjectFiles } from "../../../testing/project.ts";
import { type CMakeCommand, commandsIn, expanded } from "./cmake-syntax.ts";
import { assignmentsBy, type CMakeScope, pathIn } from "./cmake-variables.ts";

export interface CMakeExecutable {
  name: string;
  /** Each is a path or a pattern, with the conditions under which it is added. */
  sources: { pattern: string; conditions: string[] }[];
  /** The conditions under which it is built. */
  conditions: string[];
  /** Its names in CTest. */
  tests: string[];
  /** Whether CTest asks it for its cases instead. */
  isDiscovered: boolean;
}

interface CMakeContext extends CMakeScope {
  conditions: string[];
  depth: number;
}

export const LISTS = "CMakeLists.txt";
/** These limits end a script that calls itself, or that doubles a value over and over. */
const MAX_DEPTH = 40;
const MAX_STEPS = 50_000;
const MAX_VALUE = 100_000;

export class CMakeModel {
  readonly programs = new Map<string, CMakeExecutable>();
  readonly options = new Set<string>();
  /** The outermost folder that enables testing. */
  testFolder: string | undefined;
  readonly #functions = new Map<string, CMakeCommand>();
  readonly #project: ProjectFiles;
  #steps = 0;

  constructor(project: ProjectFiles, top: string) {
    this.#project = project;
    this.#enter(top, { folder: top, variables: new Map([["CMAKE_SOURCE_DIR", `/${top}`]]), conditions: [], depth: 0 });
  }

  #enter(folder: string, outer: CMakeContext): void {
    const variables = new Map(outer.variables);
    for (const name of ["CMAKE_CURRENT_SOURCE_DIR", "CMAKE_CURRENT_LIST_DIR"]) variables.set(name, `/${folder}`);
    this.#run(commandsIn(this.#project.read(folder, LISTS)), { ...outer, folder, variables });
  }

  #run(commands: CMakeCommand[], outer: CMakeContext): void {
    const context = { ...outer, depth: outer.depth + 1 };
    for (const command of commands) {
      if (context.depth > MAX_DEPTH || ++this.#steps > MAX_STEPS) return;
      const args = expanded(command.args, context.variables);
      this.#follow(command, args, context);
      this.#note(command.name, args, context);
      for (const [name, value] of assignmentsBy(command.name, args, context)) {
        context.variables.set(name, value.slice(0, MAX_VALUE));
      }
    }
  }

  /** Runs the commands that this one leads to. */
  #follow(command: CMakeCommand, args: string[], context: CMakeContext): void {
    const { name, body } = command;
    const { folder, variables, conditions } = context;
    const [first = "", ...rest] = args;
    const called = this.#functions.get(name);
    if (called) this.#call(called, args, context);
    else if (name === "function" || name === "macro") this.#functions.set(first.toLowerCase(), command);
    else if (name === "if") this.#run(body, { ...context, conditions: [...conditions, args.join(" ")] });
    else if (name === "add_subdirectory") this.#enter(pathIn(folder, first), context);
    else if (name === "include") this.#run(commandsIn(this.#included(first, context)), context);
    else if (name === "foreach") {
      const lists = rest[1] === "LISTS" ? rest.slice(2).flatMap((list) => variables.get(list)?.split(";") ?? []) : rest;
      for (const item of lists.flatMap((each) => this.#matches(each))) {
        variables.set(first, item);
        if (item !== "IN" && item !== "ITEMS") this.#run(body, context);
      }
    }
  }

  #call({ name, args: [, ...parameters], body }: CMakeCommand, args: string[], context: CMakeContext): void {
    const variables = name === "macro" ? context.variables : new Map(context.variables);
    for (const [at, parameter] of parameters.entries()) variables.set(parameter, args[at] ?? "");
    for (const [at, arg] of args.entries()) variables.set(`ARGV${at}`, arg);
    variables.set("ARGV", args.join(";")).set("ARGN", args.slice(parameters.length).join(";"));
    this.#run(body, { ...context, variables });
  }

  #included(name: string, { folder, variables }: CMakeContext): string {
    const folders = variables.get("CMAKE_MODULE_PATH")?.split(";") ?? [];
    const paths = [name, ...folders.map((each) => `${each}/${name}.cmake`)].map((path) => pathIn(folder, path));
    return paths.map((path) => this.#project.read(path)).find(Boolean) ?? "";
  }

  /** The files of one folder that a pattern from `file(GLOB)` stands for. */
  #matches(item: string): string[] {
    if (!item.includes("*")) return [item];
    const pattern = pathIn(".", item);
    const folder = posix.dirname(pattern.replace("/**", ""));
    const paths = this.#project.names(folder).map((name) => joinPath(folder, name));
    return paths.filter(globs(".", [pattern])).map((path) => `/${path}`);
  }

  #note(command: string, args: string[], { folder, conditions }: CMakeContext): void {
    const [first = "", ...rest] = args;
    const enablesTesting = command === "enable_testing" || (command === "include" && first === "CTest");
    if (enablesTesting && folder.length <= (this.testFolder ?? folder).length) this.testFolder = folder;
    if (/^(?:cmake_dependent_)?option$/.test(command)) this.options.add(first);
    if (command === "add_executable" && !this.programs.has(first)) {
      this.programs.set(first, { name: first, sources: [], conditions, tests: [], isDiscovered: false });
    }
    const program = this.programs.get(first === "TARGET" ? (rest[0] ?? "") : first);
    if (command === "add_executable" || command === "target_sources") {
      program?.sources.push(...rest.map((source) => ({ pattern: pathIn(folder, source), conditions })));
    }
    if (program && /^\w+_discover_tests$|^gtest_add_tests$/.test(command)) program.isDiscovered = true;
    if (command !== "add_test") return;
    const [test = "", ...words] = first === "NAME" ? rest : args;
    const runs = words.map((word) => this.programs.get(posix.basename(word.replace(/^\$<TARGET_FILE:(.*)>$/, "$1"))));
    runs.find(Boolean)?.tests.push(test);
  }
}
