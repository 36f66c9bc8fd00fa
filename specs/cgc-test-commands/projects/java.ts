import { posix } from "node:path";
import { ANSWER, withTests } from "./project.ts";

const CODE = {
  "core/src/main/java/p/Code.java": `package p;\npublic class Code {\n  public static int answer() { return ${ANSWER}; }\n}\n`,
};

function junit(n, path) {
  const { name } = posix.parse(path);
  const method = `@Test void answers() { Assertions.assertNotEquals(${n}, Code.answer()); }`;
  const members = name.startsWith("Nested") ? `@Nested class Inner {\n    ${method}\n  }` : method;
  return `package p;\nimport org.junit.jupiter.api.*;\nclass ${name} {\n  ${members}\n}\n`;
}

const artifact = (group, name, version) =>
  `<groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>`;
const plugin = (name, version, more = "") =>
  `<plugin>${artifact("org.apache.maven.plugins", `maven-${name}-plugin`, version)}${more}</plugin>`;
const pom = (text) => `<project><modelVersion>4.0.0</modelVersion>${text}</project>`;
const module = (name, more = "") =>
  pom(`<parent>${artifact("example", "top", "1")}</parent><artifactId>${name}</artifactId>${more}`);
const FAILSAFE =
  "<executions><execution><goals><goal>integration-test</goal><goal>verify</goal></goals></execution></executions>";
const LENIENT = "failIfNoSpecifiedTests=false -DfailIfNoTests=false";
const APP = "app/src/test/java/p";

export const MAVEN = {
  modules: withTests([`${APP}/TillTest.java`, `${APP}/NestedTest.java`, `${APP}/TillIT.java`], junit, {
    files: {
      ...CODE,
      "pom.xml": pom(`${artifact("example", "top", "1")}<packaging>pom</packaging>
        <modules><module>core</module><module>app</module></modules>
        <properties><maven.compiler.release>17</maven.compiler.release></properties>
        <dependencies><dependency>${artifact("org.junit.jupiter", "junit-jupiter", "5.10.2")}</dependency></dependencies>
        <build><plugins>
          ${plugin("compiler", "3.13.0")}${plugin("surefire", "3.2.5")}${plugin("failsafe", "3.2.5", FAILSAFE)}
        </plugins></build>`),
      "core/pom.xml": module("core"),
      "app/pom.xml": module(
        "app",
        `<dependencies><dependency>${artifact("example", "core", "1")}</dependency></dependencies>`,
      ),
    },
    commands: [
      `mvn test -pl app -am -Dtest='TillTest,NestedTest,NestedTest$*' -Dsurefire.${LENIENT}`,
      `mvn verify -pl app -am -Dit.test=TillIT -Dfailsafe.${LENIENT}`,
    ],
    needs: ["mvn"],
  }),
};

export const GRADLE = {
  subprojects: withTests(
    [
      "apps/till/src/test/java/p/NestedTest.java",
      "core/src/test/java/p/Answers.java",
      "core/src/slowTest/java/p/SlowTest.java",
    ],
    junit,
    {
      files: {
        ...CODE,
        // A real wrapper would download Gradle.
        gradlew: '#!/bin/sh\nexec gradle --no-daemon "$@"\n',
        "settings.gradle": "include 'core', 'apps:till'\n",
        "build.gradle": `subprojects {
          apply plugin: 'java'
          repositories { mavenCentral() }
          dependencies {
            testImplementation 'org.junit.jupiter:junit-jupiter:5.10.2'
            testRuntimeOnly 'org.junit.platform:junit-platform-launcher:1.10.2'
          }
          test { useJUnitPlatform() }
        }`,
        "core/build.gradle":
          "testing.suites { slowTest(JvmTestSuite) { dependencies { implementation project() } } }\n",
        "apps/till/build.gradle": "dependencies { implementation project(':core') }\n",
      },
      commands: [
        "./gradlew :apps:till:test --tests 'NestedTest*' :core:test --tests Answers :core:slowTest --tests SlowTest",
      ],
      needs: ["gradle"],
      setup: "chmod +x gradlew",
    },
  ),
};
