package dev.surety.sql.bind;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The SQL before, between and after the operands of a call, as in {@link Call#template()}. */
final class Templates {
  private Templates() {}

  /** A call whose arguments have these names; an empty one goes by its place. */
  static List<String> named(String function, List<String> names) {
    List<String> template = new ArrayList<>();
    String before = Names.quoteIfNeeded(function) + "(";
    for (String name : names) {
      template.add(before + (name.isEmpty() ? "" : Names.quote(name) + " := "));
      before = ", ";
    }
    template.add(names.isEmpty() ? before + ")" : ")");
    return template;
  }

  /** The template itself, or for an empty one that of an ordinary call. */
  static List<String> orPlain(List<String> template, String function, int operands) {
    if (!template.isEmpty()) {
      return template;
    }
    List<String> plain = new ArrayList<>(named("f", Collections.nCopies(operands, "")));
    // In quotes, operators and keywords are function names like any other.
    plain.set(0, Names.quote(function) + plain.get(0).substring(1));
    return plain;
  }

  static String fill(List<String> template, List<String> operands) {
    StringBuilder sql = new StringBuilder(template.get(0));
    for (int i = 0; i < operands.size(); i++) {
      sql.append(operands.get(i)).append(template.get(i + 1));
    }
    return sql.toString();
  }
}
