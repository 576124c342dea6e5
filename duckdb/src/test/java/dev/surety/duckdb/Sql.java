package dev.surety.duckdb;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.parse.DuckDbOracle;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.Lexer;
import dev.surety.sql.bind.SqlReader;
import dev.surety.sql.bind.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Tables declared from short texts, and queries, expressions and clauses bound over them.
 *
 * <pre>
 * Sql sql = Sql.tables("orders(id BIGINT NOT NULL, qty INT)");
 * Rel plan = sql.query("SELECT id FROM orders WHERE qty > 0");
 * Clause clause = sql.clause("orders", "unique(id)");
 * </pre>
 */
public final class Sql {
  /** One reader, and one DuckDB, for all tests. */
  public static final SqlReader READER = new SqlReader(new DuckDbOracle());

  private final Environment environment;
  private final Map<Table, List<Clause>> notNulls;

  private Sql(Environment environment, Map<Table, List<Clause>> notNulls) {
    this.environment = environment;
    this.notNulls = notNulls;
  }

  /** Each declaration is a name and its columns: a name, a type and perhaps NOT NULL. */
  public static Sql tables(String... declarations) {
    Map<Table, List<Clause>> notNulls = new LinkedHashMap<>();
    for (String declaration : declarations) {
      List<Token> body = Lists.filter(Lexer.tokens(declaration), token -> token.depth() > 0);
      List<Column> columns = new ArrayList<>();
      List<Clause> clauses = new ArrayList<>();
      for (List<Token> tokens : Lexer.split(body, ",", 1)) {
        List<List<Token>> parts = Lexer.split(tokens.subList(1, tokens.size()), "not", 1);
        Column column =
            new Column(tokens.get(0).name(), READER.type(Lexer.span(declaration, parts.get(0))));
        columns.add(column);
        if (parts.size() > 1) {
          clauses.add(RowCondition.notNull(column));
        }
      }
      String name = declaration.substring(0, declaration.indexOf('(')).strip();
      notNulls.put(new Table(name, columns), clauses);
    }
    return new Sql(Environment.of(notNulls.keySet()), notNulls);
  }

  /** These tables and one more, such as the result of a model. */
  public Sql with(Table table) {
    return new Sql(environment.withTable(table), notNulls);
  }

  public Environment environment() {
    return environment;
  }

  /** The tables that were declared, in order. */
  public List<Table> declared() {
    return List.copyOf(notNulls.keySet());
  }

  public Table table(String name) {
    return environment.find(name).orElseThrow();
  }

  /** A table that requires its NOT NULLs and the given clauses. */
  public Source source(String name, String... requires) {
    Table table = table(name);
    return new Source(
        table,
        Lists.concat(
            notNulls.getOrDefault(table, List.of()),
            Lists.map(List.of(requires), text -> clause(table, text))));
  }

  public Rel query(String sql) {
    return READER.bind(READER.parse(sql), environment);
  }

  /** An expression over the table's own columns. */
  public Expr expression(String table, String text) {
    return READER.expression(text, table(table), environment);
  }

  public Clause clause(String table, String text) {
    return clause(table(table), text);
  }

  public Clause clause(Table subject, String text) {
    return READER.clause(text, subject, environment);
  }
}
