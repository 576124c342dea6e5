package dev.surety.sql.bind;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What all parts of one binding share: the tools, the environment, and the work done so far. */
final class Session {
  final Parser parser;
  final Types types;
  final Macros macros;
  final Typer typer;
  final Environment environment;

  private final Set<Column> untyped = new HashSet<>();
  private final Map<Table, Scope> scopes = new HashMap<>();
  private boolean readsCollated;
  private int depth;
  private int steps;
  private int expansions;

  Session(Parser parser, Types types, Macros macros, Typer typer, Environment environment) {
    this.parser = parser;
    this.types = types;
    this.macros = macros;
    this.typer = typer;
    this.environment = environment;
  }

  /** Counts one step into a part of the query. A failed binding is dropped, and need not leave. */
  void enter(Node node) {
    if (++depth > Limits.NESTING) {
      throw Limits.tooDeep(node.position());
    }
    if (++steps > Limits.STEPS) {
      throw Limits.tooManyParts(node.position());
    }
  }

  /** Counts one use of a macro or an alias. */
  void expand(Node node) {
    if (++expansions > Limits.EXPANSIONS) {
      throw Limits.tooManyParts(node.position());
    }
  }

  void leave() {
    depth--;
  }

  /** A column as an operand. One made of bare NULLs still has no type of its own. */
  Term term(Column column) {
    return untyped.contains(column) ? Term.untyped(column) : Term.of(column);
  }

  /** A new column for the values of a term. */
  Assignment assign(String name, Term term) {
    return new Assignment(
        column(name, term.isUntyped() ? Types.UNTYPED : term.type()), term.expr());
  }

  /** A new column, whose type may be {@link Types#UNTYPED}. */
  Column column(String name, Type type) {
    if (!type.equals(Types.UNTYPED)) {
      return new Column(name, type);
    }
    Column column = new Column(name, Type.INTEGER);
    untyped.add(column);
    return column;
  }

  Scan scan(Table table) {
    readsCollated |= table.columns().stream().anyMatch(column -> Types.isCollated(column.type()));
    return Scan.of(table);
  }

  /** A stored table's own columns, as clauses speak of them. */
  Scope scopeOf(Table table) {
    return scopes.computeIfAbsent(
        table,
        unused ->
            Scope.of(
                Binding.of(
                    environment.nameOf(table),
                    Lists.map(table.columns(), Column::name),
                    table.columns())));
  }

  /** Parses and binds an expression over a table. Its text starts at {@code offset}. */
  Term expression(String text, int offset, Table table) {
    Node node = parser.expression(text, offset);
    environment.macros().requireUsable(node);
    depth = 0;
    return new ExprBinder(Context.root(this, Survey.of(node)), scopeOf(table), "a clause")
        .read(node);
  }

  boolean readsCollated() {
    return readsCollated;
  }
}
