package dev.surety;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.dsl.Clause;
import dev.surety.internal.dsl.FrameAccess;
import dev.surety.internal.project.ClauseSpec;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Snippet;
import java.util.List;

/** The names and clauses that a Java program passes in. */
final class InCode {
  private InCode() {}

  /** The name, if it can be that of {@code what}. */
  static String name(String name, String what) {
    if (name.isBlank() || name.indexOf(0) >= 0) {
      throw new BadInputException(
          "bad_value", "the name of " + what + " cannot be blank, or hold NUL", null, null);
    }
    return name;
  }

  /** {@code label} is shown where a file's name would be. */
  static List<ClauseSpec> clauses(String label, String first, String... more) {
    return Lists.map(
        Lists.concat(List.of(first), List.of(more)),
        text -> ClauseSpec.written(Snippet.inCode(label, text)));
  }

  static List<ClauseSpec> clauses(Clause first, Clause... more) {
    return Lists.map(
        Lists.concat(List.of(first), List.of(more)),
        clause ->
            new ClauseSpec(
                FrameAccess.text(clause),
                (subject, environment) -> FrameAccess.check(clause, subject, environment)));
  }

  /** The table of a name. The error for an unknown one is {@code complaint} and the name. */
  static Table find(String name, List<Table> tables, String code, String complaint) {
    return tables.stream()
        .filter(table -> Names.fold(table.name()).equals(Names.fold(name)))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    code,
                    complaint + name,
                    null,
                    Diagnostics.didYouMean(name, Lists.map(tables, Table::name))));
  }
}
