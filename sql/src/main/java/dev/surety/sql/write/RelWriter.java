package dev.surety.sql.write;

import dev.surety.core.plan.Aggregate;
import dev.surety.core.plan.AsOfJoin;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.GroupingSets;
import dev.surety.core.plan.Join;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Recursion;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sample;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Series;
import dev.surety.core.plan.SetOperation;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.Subquery;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Union;
import dev.surety.core.plan.Unnest;
import dev.surety.core.plan.Values;
import dev.surety.core.plan.Window;
import dev.surety.core.plan.WorkingScan;
import dev.surety.sql.write.Select.Phase;
import dev.surety.sql.write.Term.Reach;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/**
 * Writes each node into the SELECT of its input, or into a new one where that would not be exact.
 */
final class RelWriter implements Rel.Visitor<Select> {
  private final QueryWriter query;
  private final Survey survey;
  private final Fences fences;
  private final Hazards hazards;
  private final Blocks blocks;
  @Nullable private final Select outer;
  private final Correlation correlation;

  RelWriter(QueryWriter query, Survey survey, Fences fences, Hazards hazards, Blocks blocks) {
    this.query = query;
    this.survey = survey;
    this.fences = fences;
    this.hazards = hazards;
    this.blocks = blocks;
    this.outer = null;
    this.correlation = Correlation.NONE;
  }

  /** A writer of plans that may read the columns of {@code outer}. */
  private RelWriter(RelWriter around, Select outer, Correlation correlation) {
    this.query = around.query;
    this.survey = around.survey;
    this.fences = around.fences;
    this.hazards = around.hazards;
    this.blocks = around.blocks;
    this.outer = outer;
    this.correlation = correlation;
  }

  Select write(Rel node) {
    Select select =
        survey.target(node) == null ? Normalizer.normalize(node).accept(this) : definition(node);
    if (fences.isFenced(node)) {
      select = select.isPast(Phase.ORDER) ? blocks.wrapInOrder(select, node.columns()) : select;
      select.end(DuckDbDialect.FENCE, Phase.CLOSED);
    }
    return select;
  }

  /** The text of a query that may read the columns of {@code around}. */
  String subquery(Subquery subquery, Select around) {
    List<Column> columns =
        subquery.kind() == Subquery.Kind.EXISTS ? List.of() : subquery.plan().columns();
    RelWriter inside = new RelWriter(this, around, correlation.in(subquery));
    return inside.write(subquery.plan()).text(columns, Namer.of(columns));
  }

  private Select lateral(Rel node, Select left) {
    RelWriter inside = new RelWriter(this, left, Correlation.LATERAL);
    return blocks.wrap("LATERAL ", inside.write(node), node.columns());
  }

  private ExprWriter exprs(Select select) {
    return new ExprWriter(select, hazards, this);
  }

  /**
   * The SELECT of a node's one input, ready for the node's clause, which may follow {@code latest}.
   */
  private Select input(Rel node, Phase latest) {
    Rel input = node.inputs().get(0);
    return blocks.open(write(input), input.columns(), latest, node.expressions());
  }

  @Override
  public Select scan(Scan node) {
    Table table = node.table();

    List<String> names = Lists.map(table.columns(), column -> Names.quote(column.name()));
    return blocks.read(survey.input(table).relation(), table.name(), node.columns(), names, outer);
  }

  @Override
  public Select cteScan(CteScan node) {
    return definition(node);
  }

  private Select definition(Rel scan) {
    Definition target = Objects.requireNonNull(survey.target(scan));
    List<String> names = Namer.of(target.plan().columns());
    return blocks.read(query.name(target), target.name(), scan.columns(), names, outer);
  }

  @Override
  public Select values(Values node) {
    Select select = new Select(outer);
    ExprWriter exprs = exprs(select);
    List<Column> columns = node.columns();
    if (node.rows().size() > 1) {
      List<String> rows =
          Lists.map(
              node.rows(),
              row ->
                  row.isEmpty()
                      ? "(1)"
                      : Layout.list(Lists.map(row, each -> exprs.value(each).text())));
      return blocks.rename(Layout.nest(Layout.clause("VALUES", rows)), "values", columns, outer);
    }
    List<Expr> row =
        node.rows().isEmpty()
            ? Lists.map(columns, column -> Literal.nullOf(column.type()))
            : node.rows().get(0);
    bind(select, columns, Lists.map(row, exprs::value));
    if (node.rows().isEmpty()) {
      select.filter(exprs.condition(Literal.FALSE));
    }
    return select;
  }

  @Override
  public Select series(Series node) {
    String call =
        DuckDbDialect.series(node.inclusive())
            + Layout.list(exprs(new Select(outer)).arguments(node.expressions()));
    return blocks.rename(call, "series", node.columns(), outer);
  }

  @Override
  public Select filter(Filter node) {
    Select select = input(node, Phase.GROUP);
    ExprWriter exprs = exprs(select);
    Exprs.conjuncts(node.condition()).forEach(part -> select.filter(exprs.condition(part)));
    return select;
  }

  @Override
  public Select project(Project node) {
    Select select = write(node.input());
    List<Assignment> read = Lists.filter(node.assignments(), each -> blocks.isRead(each.column()));
    List<Expr> values = Lists.map(read, Assignment::value);
    if (!Blocks.canProject(select, values)) {
      select = blocks.wrapInOrder(select, node.input().columns());
    }
    bind(select, Lists.map(read, Assignment::column), Lists.map(values, exprs(select)::value));
    return select;
  }

  @Override
  public Select join(Join node) {
    Select select = side(node.left());
    Select right = Definition.isLateral(node) ? lateral(node.right(), select) : side(node.right());
    if (node.kind() == Join.Kind.INNER && node.condition().equals(Literal.TRUE)) {
      select.join("CROSS JOIN", right);
    } else {
      select.join(node.kind() == Join.Kind.INNER ? "JOIN" : node.kind() + " JOIN", right);
      select.on(exprs(select).condition(node.condition()).text());
    }
    return select;
  }

  @Override
  public Select asOfJoin(AsOfJoin original) {
    AsOfJoin node = DuckDbRewrites.asOfJoin(original);
    Select select = side(node.left());
    select.join(node.outer() ? "ASOF LEFT JOIN" : "ASOF JOIN", side(node.right()));
    select.on(exprs(select).condition(node.match()).text());
    return select;
  }

  private Select side(Rel node) {
    return blocks.plain(write(node), node.columns());
  }

  @Override
  public Select aggregate(Aggregate node) {
    Select select = input(node, Phase.WHERE);
    new GroupWriter(select, exprs(select)).aggregate(node);
    if (correlation.mayLoseRowOf(node)) {
      select.filter(Term.of("count(*) >= 0", Term.Level.COMPARISON));
    }
    return select;
  }

  @Override
  public Select groupingSets(GroupingSets node) {
    Select input = side(node.input());
    if (!Blocks.tellsApart(input, node.input().columns())) {
      input = blocks.wrap(input, node.input().columns());
    }
    Select select = blocks.open(input, node.input().columns(), Phase.WHERE, node.expressions());
    new GroupWriter(select, exprs(select)).groupingSets(node);
    return select;
  }

  @Override
  public Select window(Window node) {
    Select select = input(node, Phase.WINDOW);
    // In one SELECT, DuckDB takes the keys (a, b) for (a, a), and it can make those out of others.
    if (correlation.hasSeveralKeys(node) && select.hasRivalOf(node.partition())) {
      select = blocks.wrap(select, node.input().columns());
    }
    new GroupWriter(select, exprs(select)).window(node);
    return select;
  }

  @Override
  public Select sort(Sort node) {
    Select select = write(node.input());
    List<Column> columns = node.input().columns();
    if (node.order().isEmpty()) {
      select = select.isPast(Phase.ORDER) ? blocks.wrapInOrder(select, columns) : select;
    } else {
      if (select.isPast(Phase.WINDOW) || !Blocks.canOrder(select, node.expressions())) {
        select = blocks.wrap(select, columns);
      }
      select.orderBy(node.order(), Lists.map(node.expressions(), exprs(select)::key));
    }
    if (node.limit() != null) {
      select.end("LIMIT " + node.limit(), Phase.LIMIT);
    }
    if (node.offset() > 0) {
      select.end("OFFSET " + node.offset(), Phase.LIMIT);
    }
    return select;
  }

  @Override
  public Select sample(Sample node) {
    Select select = blocks.wrap(write(node.input()), node.columns());
    select.end("USING SAMPLE " + node.method(), Phase.CLOSED);
    return select;
  }

  @Override
  public Select unnest(Unnest node) {
    Select select = input(node, Phase.WHERE);
    if (!Blocks.reaches(select, node.input().columns(), Reach.WHOLE)) {
      select = blocks.wrap(select, node.input().columns());
    }
    for (Assignment list : node.lists()) {
      select.bind(
          list.column(), Term.atom("unnest(" + exprs(select).value(list.value()).text() + ")"));
    }
    return blocks.wrap(select, node.columns());
  }

  @Override
  public Select union(Union node) {
    return combine(node, "UNION ALL");
  }

  @Override
  public Select setOperation(SetOperation node) {
    // Planning ALL adds a column, which an ASOF join directly above takes for one of its own.
    return node.all()
        ? blocks.wrap(combine(node, node.kind() + " ALL"), node.columns())
        : combine(node, node.kind().toString());
  }

  private Select combine(Rel node, String operator) {
    List<String> branches = Lists.map(node.inputs(), input -> branch(input, node.columns()));
    String text = String.join(Layout.BREAK + operator + Layout.BREAK, branches);
    return blocks.read(Layout.nest(text), "q", node.columns(), Namer.of(node.columns()), outer);
  }

  private String branch(Rel plan, List<Column> namedAs) {
    Select select = write(plan);
    String text = select.text(plan.columns(), Namer.of(namedAs));
    return select.isPast(Phase.WINDOW) ? Layout.nest(text) : text;
  }

  @Override
  public Select recursion(Recursion node) {
    String name = query.workingName(node.working());
    String operator = Layout.BREAK + (node.distinct() ? "UNION" : "UNION ALL") + Layout.BREAK;
    List<Column> columns = node.working().columns();
    String rounds = branch(node.anchor(), columns) + operator + branch(node.step(), columns);
    String text =
        "WITH RECURSIVE "
            + name
            + " AS "
            + Layout.nest(rounds)
            + Layout.BREAK
            + "SELECT * FROM "
            + name;
    return blocks.read(Layout.nest(text), "q", node.columns(), Namer.of(columns), outer);
  }

  @Override
  public Select workingScan(WorkingScan node) {
    Table working = node.working();
    List<String> names = Namer.of(working.columns());
    return blocks.read(query.workingName(working), working.name(), node.columns(), names, outer);
  }

  private static void bind(Select select, List<Column> columns, List<Term> terms) {
    for (int i = 0; i < columns.size(); i++) {
      select.bind(columns.get(i), terms.get(i));
    }
  }
}
