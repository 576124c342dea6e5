package dev.surety.core.witness;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.core.refute.Seed;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.TypeTerms;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the rows of sources out of a solver's model. */
final class Seeds {
  private static final int MAX_CELLS = 400;

  private final Formula formula;
  private final Map<Row, Table> rows = new LinkedHashMap<>();
  private final Set<Term> probes = new LinkedHashSet<>();

  Seeds(Encoding encoding) {
    formula = encoding.formula;
    int cells = 0;
    for (TableRelation relation : encoding.tables()) {
      for (Row row :
          encoding.knowledge.isSource(relation.table) ? relation.described() : List.<Row>of()) {
        cells += row.read().size();
        if (cells <= MAX_CELLS) {
          rows.put(row, relation.table);
          probes.add(row.exists());
          probes.addAll(row.handle());
          row.read().values().forEach(value -> probes.addAll(TypeTerms.probes(formula, value)));
        }
      }
    }
  }

  List<Term> probes() {
    return List.copyOf(probes);
  }

  /** The rows that the goal itself describes, and then all rows, if there are more. */
  List<Seed> from(Map<Term, BigDecimal> model) {
    Map<Table, List<Map<Column, Literal>>> first = tables(model, 0);
    Map<Table, List<Map<Column, Literal>>> all = tables(model, Integer.MAX_VALUE);
    return first.equals(all) ? List.of(new Seed(all)) : List.of(new Seed(first), new Seed(all));
  }

  private Map<Table, List<Map<Column, Literal>>> tables(Map<Term, BigDecimal> model, int maxDepth) {
    Map<List<Object>, Map<Column, Literal>> merged = new HashMap<>();
    Map<Table, List<Map<Column, Literal>>> tables = new LinkedHashMap<>();
    rows.forEach(
        (row, table) -> {
          if (row.depth() > maxDepth || !BigDecimal.ONE.equals(model.get(row.exists()))) {
            return;
          }
          Map<Column, Literal> cells =
              merged.computeIfAbsent(
                  Arrays.asList(table, model.get(row.handle().get(0))),
                  key -> {
                    Map<Column, Literal> added = new LinkedHashMap<>();
                    tables.computeIfAbsent(table, absent -> new ArrayList<>()).add(added);
                    return added;
                  });
          row.read()
              .forEach(
                  (column, value) -> {
                    Literal literal = TypeTerms.decode(formula, value, model);
                    if (literal != null) {
                      cells.put(column, literal);
                    }
                  });
        });
    return tables;
  }
}
