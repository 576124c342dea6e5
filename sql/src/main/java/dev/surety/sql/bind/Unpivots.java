package dev.surety.sql.bind;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import dev.surety.core.plan.Values;
import java.util.ArrayList;
import java.util.List;

/** Binds UNPIVOT as a join with the list of names, and a CASE that picks each name's value. */
final class Unpivots {
  private final Node pivot;
  private final From source;
  private final Context context;
  private final Session session;
  private final Stars stars;
  private final int position;

  private Unpivots(Node pivot, From source, Context context) {
    this.pivot = pivot;
    this.source = source;
    this.context = context;
    this.session = context.session;
    this.stars = new Stars(source.scope, context);
    this.position = pivot.position();
  }

  static Rel bind(Node pivot, From source, Context context) {
    return new Unpivots(pivot, source, context).unpivot();
  }

  /** One of the rows that each source row becomes: its name, and its values. */
  private static final class Entry {
    final String name;
    final List<Node> values;

    Entry(String name, List<Node> values) {
      this.name = name;
      this.values = values;
    }
  }

  private Rel unpivot() {
    Node on = pivot.nodes("pivots").get(0);
    List<String> valueNames = pivot.texts("unpivot_names");
    if (on.list("unpivot_names").size() != 1) {
      throw Errors.unsupported("a PIVOT with no aggregate", pivot);
    }
    List<Entry> entries = Lists.flatMap(on.nodes("entries"), this::unpivoted);
    if (entries.stream().anyMatch(entry -> entry.values.size() != valueNames.size())) {
      throw Errors.invalid("each entry of an UNPIVOT needs one column for each value", pivot);
    }
    if (entries.isEmpty()
        || entries.stream().map(entry -> entry.name).distinct().count() < entries.size()) {
      throw Errors.unsupported("an UNPIVOT whose names repeat", pivot);
    }
    Column name = new Column(on.texts("unpivot_names").get(0), Type.VARCHAR);
    Rel names =
        new Values(List.of(name), Lists.map(entries, entry -> List.of(Literal.of(entry.name))));
    ExprBinder binder = new ExprBinder(context, source.scope, "an UNPIVOT");
    List<Assignment> outputs = new ArrayList<>();
    for (Node kept : stars.allBut(Lists.flatMap(entries, entry -> entry.values), position)) {
      outputs.add(session.assign(Stars.nameOf(kept), binder.read(kept)));
    }
    outputs.add(Assignment.keep(name));
    List<Expr> present = new ArrayList<>();
    for (String valueName : valueNames) {
      List<Term> terms = Lists.map(entries, entry -> binder.read(entry.values.get(present.size())));
      Assignment value = Assignment.named(valueName, choose(name, entries, terms));
      outputs.add(value);
      present.add(Exprs.isNotNull(value.column()));
    }
    Rel rows =
        new Project(new Join(Join.Kind.INNER, source.plan, names, Literal.TRUE, position), outputs);
    List<String> all = QueryBinder.names(rows);
    // DuckDB then names the values wrongly, or tests another column for NULL.
    if (!pivot.list("column_name_alias").isEmpty() || !Binding.distinct(all).equals(all)) {
      throw Errors.unsupported("an UNPIVOT whose columns are renamed or share a name", pivot);
    }
    return pivot.flag("include_nulls") ? rows : Filter.of(rows, Exprs.and(present));
  }

  private Expr choose(Column name, List<Entry> entries, List<Term> terms) {
    List<Expr> values = session.typer.unify(Typer.Rule.VALUE, terms, position);
    int last = values.size() - 1;
    List<Expr> tests =
        Lists.map(
            entries.subList(0, last), entry -> Exprs.compare("=", name, Literal.of(entry.name)));
    return last == 0 ? values.get(0) : new Case(tests, values.subList(0, last), values.get(last));
  }

  /** The rows that one entry of an UNPIVOT makes: each with its name and its columns. */
  private List<Entry> unpivoted(Node entry) {
    if (entry.has("star_expr")) {
      return Lists.map(
          stars.expand(entry.node("star_expr")), each -> unpivoted(each.alias(), List.of(each)));
    }
    List<Node> columns =
        Lists.map(
            entry.nodes("values"), name -> Nodes.reference(List.of(name.text("value")), position));
    return List.of(unpivoted(entry.alias(), columns));
  }

  private Entry unpivoted(String alias, List<Node> expressions) {
    List<String> names = new ArrayList<>();
    for (Node expression : expressions) {
      List<Node> columns = source.scope.qualify(expression).find(Nodes::isColumn);
      if (columns.size() != 1) {
        throw Errors.invalid("each entry of an UNPIVOT must read exactly one column", expression);
      }
      names.add(Nodes.lastName(columns.get(0)));
    }
    return new Entry(alias.isEmpty() ? String.join("_", names) : alias, expressions);
  }
}
