package dev.surety.core.refute;

import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.rewrite.Violations;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * Asks the engine which rows of a sample meet the rules that only it can evaluate, such as a
 * pattern or {@code total = price * qty}. Rows are then made of the values that did.
 */
final class Screening {
  private static final int MAX_RULES = 40;
  private static final int ROWS = 300;

  private Screening() {}

  static void teach(List<RowRule> undecided, Fields fields, Replay replay, Random random) {
    List<RowRule> rules =
        Lists.filter(
            undecided.subList(0, Math.min(MAX_RULES, undecided.size())),
            rule -> Scope.tablesNamedBy(rule.clause()).isEmpty());
    Map<Table, List<List<Literal>>> samples = new LinkedHashMap<>();
    List<Rel> breaches = new ArrayList<>();
    for (RowRule rule : rules) {
      Column number = new Column("number", Type.INTEGER);
      List<Column> cells =
          Lists.map(rule.columns(), column -> new Column("c" + column, column.type()));
      Table sample = new Table("sample", Lists.concat(cells, List.of(number)));
      samples.put(sample, sample(Lists.map(rule.columns(), fields::of), fields, random));
      Scan scan = Scan.of(sample);
      Expr broken =
          Violations.condition(rule.clause(), new Table("rule", rule.columns()), scan.columns());
      Expr mark = Mark.call(breaches.size(), scan.columns().get(cells.size()));
      breaches.add(new Filter(scan, Case.of(broken, Exprs.not(mark), Literal.FALSE)));
    }
    Inquiry inquiry = new Inquiry(List.of()).whether(Inquiry.Label.BREACH, breaches);
    Outcome outcome = replay.prepare(inquiry.plan()).run(samples);
    if (outcome.raised() || outcome.failed()) {
      return;
    }
    int index = 0;
    for (List<List<Literal>> sample : samples.values()) {
      for (int row = 0; row < sample.size(); row++) {
        List<Literal> cells = sample.get(row);
        boolean holds = !outcome.marked(index).contains(row);
        rules.get(index).learn(cells.subList(0, cells.size() - 1), holds);
      }
      index++;
    }
  }

  /** Rows of the given fields, each with its number at the end. */
  private static List<List<Literal>> sample(List<Field> own, Fields fields, Random random) {
    Set<List<Literal>> rows = new LinkedHashSet<>();
    rows.add(Lists.map(own, Field::plainest));
    rows.add(Lists.map(own, Field::nullIfAdmitted));
    if (own.size() == 1) {
      Field field = own.get(0);
      for (Literal value : field.listed()) {
        rows.add(List.of(value));
        for (int i = 0; i < 3; i++) {
          rows.add(List.of(field.near(value, random)));
        }
      }
    }
    for (int i = 0; i < ROWS * Math.min(3, own.size() - 1); i++) {
      Palette palette = new Palette(fields, random, false);
      int row = i % 3;
      rows.add(
          Lists.map(
              own,
              field ->
                  row == 0 && !field.plain().isEmpty()
                      ? Assortment.oneOf(field.plain(), random)
                      : palette.cell(field, row)));
    }
    List<List<Literal>> numbered = new ArrayList<>();
    for (List<Literal> row : rows) {
      numbered.add(Lists.concat(row, List.of(Literal.of(Type.INTEGER, numbered.size()))));
    }
    return numbered;
  }
}
