package dev.surety.benchmarks;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The arrows between modules: core, sql, duckdb and api each know only those before them, and none
 * knows the clients of api. It is in this module, which alone sees them all.
 */
class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.surety");

  @ParameterizedTest(name = "{0} does not use {1}")
  @CsvSource({
    "dev.surety.core.., dev.surety.sql.. dev.surety.duckdb.. dev.surety dev.surety.internal.. dev.surety.cli..",
    "dev.surety.core.., java.sql.. org.duckdb.. org.yaml.. com.fasterxml..",
    "dev.surety.sql.., dev.surety.duckdb.. dev.surety dev.surety.internal.. dev.surety.cli..",
    "dev.surety.sql.., java.sql.. org.duckdb.. com.microsoft.z3..",
    "dev.surety.duckdb.., dev.surety dev.surety.internal.. dev.surety.cli..",
    "dev.surety.internal.., dev.surety.cli.. picocli..",
    "dev.surety, dev.surety.cli.. picocli..",
    "dev.surety.testing.., dev.surety.cli.. dev.surety.sql.. picocli.. java.sql.. org.duckdb..",
    "dev.surety.cli.., dev.surety.core.. dev.surety.sql.. dev.surety.duckdb.. dev.surety.internal.."
  })
  void arrowsPointOneWay(String user, String forbidden) {
    noClasses()
        .that()
        .resideInAPackage(user)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden.split(" "))
        .check(MAIN);
  }

  @Test
  void theProductDoesNotUseTheTestingKit() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.surety.testing..", "dev.surety.benchmarks..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.surety.testing..")
        .check(MAIN);
  }

  @Test
  void theCommandNeedsNoArrow() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.surety.arrow..",
            "dev.surety.flight..",
            "dev.surety.testing..",
            "dev.surety.benchmarks..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.arrow..", "dev.surety.arrow..", "dev.surety.flight..")
        .check(MAIN);
  }
}
