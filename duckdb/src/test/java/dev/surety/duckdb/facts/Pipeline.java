package dev.surety.duckdb.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Knowledge;
import dev.surety.core.facts.Facts;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** Sources and models declared from short texts, and what the facts prove of queries over them. */
final class Pipeline implements Knowledge {
  private final Map<Table, List<Clause>> assumed = new HashMap<>();
  private final Map<Table, Rel> definitions = new HashMap<>();
  private Sql sql;

  /** Each source is its declaration, then its preconditions, with a semicolon before each. */
  Pipeline(String... sources) {
    List<List<String>> parts = Lists.map(List.of(sources), source -> List.of(source.split("; ")));
    sql = Sql.tables(Lists.map(parts, each -> each.get(0)).toArray(String[]::new));
    for (int i = 0; i < sources.length; i++) {
      Table table = sql.declared().get(i);
      String[] requires = parts.get(i).stream().skip(1).toArray(String[]::new);
      assumed.put(table, sql.source(table.name(), requires).requires());
    }
  }

  /** Adds a model, of which the given clauses are taken to hold. */
  Pipeline model(String name, String query, String... clauses) {
    Rel plan = query(query);
    Table table = new Table(name, plan.columns());
    sql = sql.with(table);
    definitions.put(table, plan);
    assumed.put(table, Lists.map(List.of(clauses), text -> sql.clause(table, text)));
    return this;
  }

  Sql sql() {
    return sql;
  }

  Rel query(String text) {
    return sql.query(text);
  }

  boolean proves(Facts facts, Rel plan, String clause) {
    Table subject = new Table("result", plan.columns());
    return facts.proves(sql.clause(subject, clause), subject, plan);
  }

  /** Each claim is a clause after + if it must be proved, or after - if it is false. */
  void check(String query, String... claims) {
    Rel plan = query(query);
    Facts facts = new Facts(this);
    List<String> found =
        Lists.map(
            List.of(claims),
            claim -> (proves(facts, plan, claim.substring(1)) ? "+" : "-") + claim.substring(1));
    assertThat(found).as(query).containsExactly(claims);
  }

  @Override
  public List<Clause> assumed(Table table) {
    return assumed.getOrDefault(table, List.of());
  }

  @Nullable
  @Override
  public Rel definition(Table table) {
    return definitions.get(table);
  }

  @Override
  public boolean isSource(Table table) {
    return !definitions.containsKey(table);
  }
}
