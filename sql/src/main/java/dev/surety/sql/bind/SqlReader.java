package dev.surety.sql.bind;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Unsupported;
import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.util.List;

/**
 * Reads queries, clauses and type names. It remembers what DuckDB has told it, so keep one for as
 * long as its oracle is open. Safe for use by many threads.
 *
 * <p>Every fault is a {@link PlanException} with a position in the text that was given. Its code is
 * {@link PlanException#UNSUPPORTED} for valid SQL that has no plan; any other code is the user's
 * mistake, and {@code too_large} is text of over 2,000,000 characters, brackets nested over 200
 * deep, or expressions, joins and CTEs nested over 600 deep.
 */
public final class SqlReader {
  private final Oracle oracle;
  private final Parser parser;
  private final Types types;
  private final Macros macros;
  private final Signatures signatures;
  private final Constants constants;

  /** A reader that asks {@code oracle}, which stays the caller's to close. */
  public SqlReader(Oracle oracle) {
    this.oracle = oracle;
    this.parser = new Parser(oracle);
    this.types = new Types(oracle);
    this.macros = new Macros(oracle, parser);
    this.signatures = new Signatures(oracle, types);
    this.constants = new Constants(oracle);
  }

  /**
   * Parses exactly one query. The only valid SQL that is unsupported here is a PIVOT with no list
   * of values, whose columns depend on the rows.
   */
  public ParsedQuery parse(String sql) {
    return new ParsedQuery(sql, parser.query(sql));
  }

  /**
   * The plan of a query. Its columns have DuckDB's names and types, and a name that repeats is
   * numbered as by CREATE TABLE AS. If this throws "unsupported", {@link #describe} succeeds,
   * unless the cause is a stored macro.
   */
  public Rel bind(ParsedQuery query, Environment environment) {
    try {
      environment.macros().requireUsable(query.root());
      Session session = session(environment);
      Rel plan = QueryBinder.bind(query.root(), Context.root(session, query.survey()));
      UnsharedCtes.requireStable(plan, query.sql());
      if (session.readsCollated()) {
        Collations.requirePassThrough(plan);
      }
      Correlations.requireRight(plan);
      return withFinalNames(plan, query, environment);
    } catch (PlanException e) {
      throw e.code().equals(Errors.TOO_LARGE) ? e : judge(e, query, environment);
    }
  }

  /** Whether a query is valid is for DuckDB to say. */
  private PlanException judge(PlanException ours, ParsedQuery query, Environment environment) {
    try {
      describe(query, environment);
    } catch (PlanException theirs) {
      // The syntax tree has no positions for parameters, and the text does.
      return Errors.isUnsupported(ours) || ours.code().equals("unknown_parameter") ? theirs : ours;
    }
    return Errors.isUnsupported(ours)
        ? ours
        : PlanException.unsupported(
            "this form of query (" + ours.getMessage() + ")", ours.position());
  }

  private Rel withFinalNames(Rel plan, ParsedQuery query, Environment environment) {
    List<String> names = Binding.distinct(QueryBinder.names(plan));
    if (names.stream().anyMatch(Parser::mayBeRespelled) && !Expansion.isTooLarge(query.root())) {
      names =
          Lists.zip(
              names,
              describe(query, environment),
              (name, described) -> Parser.mayBeRespelled(name) ? described.name() : name);
    }
    return names.equals(QueryBinder.names(plan))
        ? plan
        : new Project(plan, Lists.zip(names, plan.columns(), Assignment::named));
  }

  /** The columns of any valid query, as DuckDB types them, with distinct names. It is not run. */
  public List<Column> describe(ParsedQuery query, Environment environment) {
    return Describer.describe(query, environment, oracle, parser);
  }

  /**
   * A clause about {@code subject}, over that table's own columns. One that is well-formed but that
   * Surety cannot use is an {@link Unsupported}.
   */
  public Clause clause(String text, Table subject, Environment environment) {
    return ClauseBinder.bind(text, subject, session(environment));
  }

  /** A scalar expression over a table's own columns. */
  public Expr expression(String text, Table subject, Environment environment) {
    Lexer.requireBalanced(Limits.tokens(text));
    return session(environment).expression(text, 0, subject).expr();
  }

  /**
   * The type of one of DuckDB's names for it, such as {@code INT} or {@code numeric(9,2)}. A
   * TIMESTAMPTZ is in UTC: see {@link Environment#inZone}.
   */
  public Type type(String text) {
    List<Token> tokens = Limits.tokens(text);
    Lexer.requireBalanced(tokens);
    if (tokens.isEmpty()) {
      throw Errors.of("unknown_type", "a type is missing", 0);
    }
    for (Token token : tokens) {
      if (token.is("collate")) {
        throw Errors.of("unknown_type", "a declared type cannot have a collation", token.start());
      }
    }
    Type type = types.named(Lexer.span(text, tokens), 0);
    if (type.sql().contains(Types.UNTYPED.sql())) {
      throw Errors.of("unknown_type", "NULL is not a type", 0);
    }
    return type;
  }

  /** Builds typed expressions without SQL, with TIMESTAMPTZ in the given time zone. */
  public Typer typer(String zone) {
    return new Typer(signatures, constants, types, zone);
  }

  /** All rows of a table under a name, from which a query is built in steps, without SQL. */
  public Relation scan(Object origin, Table table, String name, Environment environment) {
    return Relation.scan(origin, table, name, () -> session(environment));
  }

  private Session session(Environment environment) {
    return new Session(parser, types, macros, typer(environment.zone()), environment);
  }
}
