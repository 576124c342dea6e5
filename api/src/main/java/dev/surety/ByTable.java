package dev.surety;

import dev.surety.core.contract.Clause;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Turns the prover's maps by table into the API's maps by name, in the same order. */
final class ByTable {
  private ByTable() {}

  static <A, B> Map<String, B> map(Map<Table, A> values, Function<A, B> mapper) {
    Map<String, B> named = new LinkedHashMap<>();
    values.forEach((table, value) -> named.put(table.name(), mapper.apply(value)));
    return Collections.unmodifiableMap(named);
  }

  static Map<String, List<String>> texts(Map<Table, List<Clause>> clauses) {
    return map(clauses, each -> Lists.map(each, Clause::text));
  }
}
