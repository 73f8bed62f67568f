package dev.ccontrol.replay.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.ccontrol.replay.testing.Prerequisites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the modules to the hexagon. It reads their compiled classes, so it runs in the module that
 * is built last.
 */
class ArchitectureTest {
  private static final Map<String, List<String>> MAY_USE =
      Map.ofEntries(
          Map.entry("replay-api", List.of()),
          Map.entry("replay-engine", List.of("replay-api")),
          Map.entry("replay-pty-adapter", List.of("replay-api")),
          Map.entry("replay-store-fs", List.of("replay-api")),
          Map.entry("replay-plugins/builtins", List.of("replay-api")),
          Map.entry("replay-plugins/example-plugin", List.of("replay-api")),
          Map.entry("replay-plugins/store-jdbc", List.of("replay-api")),
          Map.entry("replay-plugins/integrations/store-testkit", List.of("replay-api")),
          Map.entry("replay-plugins/integrations/shims", List.of("replay-api", "replay-engine")),
          Map.entry(
              "replay-plugins/integrations/agent",
              List.of("replay-api", "replay-engine", "replay-plugins/integrations/shims")),
          Map.entry(
              "replay-plugins/integrations/junit",
              List.of(
                  "replay-api",
                  "replay-engine",
                  "replay-plugins/integrations/shims",
                  "replay-plugins/integrations/agent")));

  private static final JavaClasses ALL =
      new ClassFileImporter()
          .importPaths(
              Stream.concat(MAY_USE.keySet().stream(), Stream.of("replay-cli"))
                  .map(ArchitectureTest::classesOf)
                  .toList());

  private static Path classesOf(String module) {
    return Prerequisites.projectRoot().resolve(module).resolve("target/classes");
  }

  private static DescribedPredicate<JavaClass> in(String module) {
    return DescribedPredicate.describe(
        "are in " + module,
        type ->
            type.getBaseComponentType()
                .getSource()
                .filter(source -> source.getUri().toString().contains("/" + module + "/target/"))
                .isPresent());
  }

  static Set<String> modules() {
    return MAY_USE.keySet();
  }

  @ParameterizedTest
  @MethodSource("modules")
  void aModuleUsesOnlyTheModulesBelowIt(String module) {
    DescribedPredicate<JavaClass> allowed =
        in(module).or(DescribedPredicate.not(resideInAnyPackage("dev.ccontrol..")));
    for (String other : MAY_USE.get(module)) {
      allowed = allowed.or(in(other));
    }
    Prerequisites.require(Files.isDirectory(classesOf(module)), module + " has not been built");
    classes().that(in(module)).should().onlyDependOnClassesThat(allowed).check(ALL);
  }

  @ParameterizedTest
  @ValueSource(strings = {"replay-api", "replay-plugins/builtins"})
  void theDomainAndPluginsNeedOnlyTheJdk(String module) {
    classes()
        .that(in(module))
        .and()
        .doNotHaveSimpleName("JsonComparison") // The JSON matcher parses with Jackson.
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.ccontrol..", "java..", "javax..", "org.jspecify..")
        .check(ALL);
  }

  static Stream<String> allModules() {
    return Stream.concat(modules().stream(), Stream.of("replay-cli"));
  }

  @ParameterizedTest
  @MethodSource("allModules")
  void noModuleUsesAnothersInternalPackages(String module) {
    noClasses()
        .that(in(module))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.ccontrol..internal..").and(DescribedPredicate.not(in(module))))
        .check(ALL);
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("dev.ccontrol.(**)").should().beFreeOfCycles().check(ALL);
  }

  @Test
  void inTheEngineOnlyTheWiringKnowsGuiceAndServiceLoader() {
    noClasses()
        .that(in("replay-engine"))
        .and()
        .resideOutsideOfPackage("..internal.runtime")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("com\\.google\\.inject\\..*|java\\.util\\.ServiceLoader")
        .check(ALL);
  }

  @Test
  void theEngineReachesDiskProcessesAndConsoleOnlyThroughPorts() {
    noClasses()
        .that(in("replay-engine").or(in("replay-api")))
        .should()
        .accessTargetWhere(
            accessTo(
                "java\\.nio\\.file\\.Files\\..*|java\\.nio\\.file\\.Path\\.toRealPath|java\\.io\\.(File(In|Out)putStream|FileReader|FileWriter|RandomAccessFile)\\..*"
                    + "|java\\.nio\\.channels\\..*|java\\.net\\.(Server)?Socket\\..*|java\\.lang\\.ProcessBuilder\\.start.*|java\\.lang\\.Runtime\\.exec"
                    + "|java\\.lang\\.System\\.(in|out|err|console|getenv|exit)"))
        .check(ALL);
  }

  @Test
  void theEngineIsGivenItsClockAndRandomness() {
    noClasses()
        .that(in("replay-engine"))
        .and()
        .resideOutsideOfPackage("..internal.runtime")
        .should()
        .accessTargetWhere(
            accessTo(
                "java\\.time\\.\\w+\\.now|java\\.time\\.Clock\\.system.*|java\\.lang\\.System\\.currentTimeMillis|java\\.lang\\.Math\\.random"
                    + "|java\\.util\\.UUID\\.randomUUID|java\\.util\\.Random\\..*|.*\\.(ThreadLocal|Secure)Random\\..*"))
        .check(ALL);
  }

  @Test
  void onlyTheCommandLinePrints() {
    noClasses()
        .that(DescribedPredicate.not(in("replay-cli")))
        .should()
        .accessTargetWhere(accessTo("java\\.lang\\.System\\.(out|err)|.*\\.printStackTrace"))
        .check(ALL);
  }

  private static DescribedPredicate<JavaAccess<?>> accessTo(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return DescribedPredicate.describe(
        "the target is " + regex,
        access ->
            pattern.matcher(access.getTargetOwner().getName() + "." + access.getName()).matches());
  }
}
