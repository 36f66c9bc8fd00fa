/** What the JVM's frameworks use without naming it, in Java and in Kotlin. */
import { words } from "../../../text.ts";
import type { Sources } from "../../packages/sources.ts";
import { anyOf, NO_HOOKS, namesAfterAt } from "../../usage/helpers.ts";
import type { Decorators, InheritanceConventions, PublicationEvidence, Reflection } from "../../usage/model.ts";

const PUBLISHED = /maven[-.]publish|<distributionManagement>|central-publishing|nexus-staging/;
const APPLICATION =
  /<packaging>war|\bandroid\.application\b|spring-boot-(?:maven|gradle)-plugin|quarkus-maven-plugin|\bid\W+(?:war|application)\b/;
const BUILD_FILES = ["pom.xml", "build.gradle", "build.gradle.kts"];

/** What serialization, the JVM or its garbage collector calls, and what Spring Data finds by its name. */
export const HOOKS =
  anyOf(`serialVersionUID serialPersistentFields (?:read|write)(?:Object|Resolve|Replace|External)\\w* CREATOR
  toString equals hashCode clone finalize main premain agentmain valueOf fromString \\w*(?:Repo|Dao)\\w*Impl`);

export const decorators: Decorators = {
  namesIn: namesAfterAt,
  inert:
    words(`interface Deprecated SuppressWarnings Suppress SuppressLint SafeVarargs FunctionalInterface Nullable NonNull Nonnull NotNull
    VisibleForTesting Transactional Data Value Getter Setter Builder Slf4j NoArgsConstructor AllArgsConstructor RequiredArgsConstructor
    JvmStatic JvmField JvmOverloads JvmInline Throws OptIn Composable Stable Immutable Serializable Retention Target Documented`),
};

export const knownBases: InheritanceConventions["knownBases"] = [
  [anyOf("Serializable Cloneable Object \\w*Exception Error"), NO_HOOKS],
];

export const reflection: Reflection = { lookup: /\b(?:get(?:Declared)?(?:Method|Field)|forName|loadClass)\(/ };

/** A library publishes all that is public. An application publishes nothing, unless its build also deploys it. */
export function publishedBy(
  { manifest, programs }: PublicationEvidence,
  sources: Sources,
): (() => boolean) | undefined {
  const builds = [manifest, ...[".", "app"].flatMap((folder) => BUILD_FILES.map((name) => sources.read(folder, name)))];
  const isApplication = programs.length > 0 || builds.some((text) => APPLICATION.test(text));
  return !isApplication || builds.some((text) => PUBLISHED.test(text)) ? () => true : undefined;
}
