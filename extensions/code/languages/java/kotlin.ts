/** Kotlin's declarations as Java sees them. */
import type { SourceFile } from "../../link/file.ts";
import { valuesOf } from "../../link/infer/evaluate.ts";
import { findMember, instanceOf } from "../../link/infer/members.ts";
import { isScoped, type Meaning, type Use } from "../../link/infer/values.ts";
import { usable } from "../../link/infer/visibility.ts";
import type { Definition } from "../../link/model.ts";
import type { MemberAccess, Module } from "../../link/rules.ts";
import type { Workspace } from "../../link/workspace.ts";
import { COMPANION } from "../jvm/keys.ts";
import { definedAtTop, filesBehindFacade, filesDefining, isKotlin, moduleOf } from "../jvm/packages.ts";
import { asAccessors, hasLanguage, propertiesFor } from "../jvm/properties.ts";

type NameLookup = (name: string, use: Use) => readonly Meaning[];

/** Looks up a name. If a call finds nothing, `getSize()` may mean the Kotlin property `size`. */
function methodOrAccessor(lookUp: NameLookup, name: string, use: Use): Meaning[] {
  const found = lookUp(name, use);
  if (found.length > 0 || use !== "call") return [...found];
  return propertiesFor(name).flatMap((property) => asAccessors(lookUp(property, "value")));
}

function topLevelMember(file: SourceFile, wanted: string, wantedUse: Use): Meaning[] {
  const lookUp: NameLookup = (name, use) =>
    definedAtTop(file, name)
      .filter(({ definition }) => definition?.kind === (use === "call" ? "function" : "variable"))
      .map((binding) => ({ binding, env: undefined }));
  return methodOrAccessor(lookUp, wanted, wantedUse);
}

/** The class through which Java reaches the top level of Kotlin files. */
export function facadeNamed(workspace: Workspace, inPackage: string, name: string): Module | undefined {
  const files = filesBehindFacade(workspace, inPackage, name);
  return files.length > 0 ? moduleOf(files, topLevelMember) : undefined;
}

/** A class or a facade, in whichever of a package's files it is written. */
export function kotlinType(workspace: Workspace, inPackage: string, name: string, use: Use): Meaning[] {
  const defined = filesDefining(workspace, inPackage, name).flatMap((file) =>
    usable(definedAtTop(file, name), use, file),
  );
  const module = defined.length === 0 && facadeNamed(workspace, inPackage, name);
  return module ? [{ kind: "module", module }] : defined.map((binding) => ({ binding, env: undefined }));
}

/** An accessor, an object's `INSTANCE`, or a member of the companion. Undefined if the usual answer holds. */
export function memberOfKotlin({ receiver, name, use, frame, usual }: MemberAccess): readonly Meaning[] | undefined {
  const { workspace } = frame;
  if (usual.length > 0 || !isScoped(receiver) || !hasLanguage(workspace, "kotlin")) return undefined;
  if (name === "INSTANCE" && isKotlin(receiver.scope.file)) return [instanceOf(receiver.scope)];
  const companions = findMember(workspace, receiver, COMPANION, "value").flatMap((each) =>
    valuesOf(workspace, each, "value"),
  );
  return [receiver, ...companions].flatMap((holder) =>
    methodOrAccessor((member, as) => findMember(workspace, holder, member, as), name, use),
  );
}

/** Kotlin code writes `size` for Java's `getSize()`. */
export function otherNamesOf({ name, kind }: Definition, workspace: Workspace): string[] {
  return kind === "method" && !name.startsWith("set") && hasLanguage(workspace, "kotlin") ? propertiesFor(name) : [];
}
