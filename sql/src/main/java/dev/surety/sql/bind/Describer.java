package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Has DuckDB itself bind a query, over empty tables, for its columns or for its complaint. */
final class Describer {
  private final Oracle oracle;
  private final Environment environment;
  private final ParsedQuery query;
  private final Set<Table> tables = new LinkedHashSet<>();
  private final List<String> setup = new ArrayList<>();
  private final Set<String> created = new HashSet<>();

  /** For each place in the text that DuckDB is given, the place in the query's own. */
  private final List<Integer> origins = new ArrayList<>();

  private final StringBuilder text = new StringBuilder();

  private Describer(Oracle oracle, Environment environment, ParsedQuery query) {
    this.oracle = oracle;
    this.environment = environment;
    this.query = query;
  }

  static List<Column> describe(
      ParsedQuery query, Environment environment, Oracle oracle, Parser parser) {
    if (Expansion.isTooLarge(query.root())) {
      throw Limits.tooManyParts(0);
    }
    Describer describer = new Describer(oracle, environment, query);
    describer.setup.addAll(environment.macros().definitions(query.root(), parser));
    return describer.describe();
  }

  private List<Column> describe() {
    List<Token> tokens = Lexer.tokens(query.sql());
    Map<Integer, ParsedQuery.Reference> files = new HashMap<>();
    for (ParsedQuery.Reference reference : query.references()) {
      Table table = environment.table(reference);
      if (reference.isFile() || environment.file(reference.name()).isPresent()) {
        files.put(reference.position(), reference);
        setup.add("CREATE SCHEMA IF NOT EXISTS " + Names.quote(reference.name()));
        create(fileTable(reference), table);
      } else {
        List<String> path = Lists.map(List.of(reference.name().split("\\.")), Names::quote);
        if (path.size() > 2) {
          throw PlanException.unsupported("a table in another database", reference.position());
        }
        if (path.size() == 2) {
          setup.add("CREATE SCHEMA IF NOT EXISTS " + path.get(0));
        }
        create(path.size() == 1 ? "\"main\"." + path.get(0) : String.join(".", path), table);
      }
    }
    rewrite(tokens, files);
    List<List<String>> rows;
    try {
      rows = oracle.ask(setup, "DESCRIBE " + text);
    } catch (Oracle.Refusal e) {
      throw complaint(e);
    }
    // DESCRIBE does not show collations, so any text may have one if the query comes near one.
    Optional<Type> collated =
        tokens.stream().anyMatch(token -> token.is("collate"))
            ? Optional.of(Type.named("VARCHAR COLLATE nocase"))
            : Lists.flatMap(tables, Table::columns).stream()
                .map(Column::type)
                .filter(Types::isCollated)
                .findFirst();
    return Lists.zip(
        Binding.distinct(Lists.map(rows, row -> row.get(0))),
        Lists.map(rows, row -> environment.inZone(Type.named(row.get(1)))),
        (name, type) ->
            new Column(name, type.is(Type.Kind.VARCHAR) ? collated.orElse(type) : type));
  }

  /** A table that has the name by which a query knows the file, in a schema of its own. */
  private static String fileTable(ParsedQuery.Reference file) {
    return Names.quote(file.name()) + "." + Names.quote(FromBinder.fileStem(file.name()));
  }

  private void create(String name, Table table) {
    tables.add(table);
    if (created.add(Names.fold(name))) {
      List<String> columns =
          Lists.map(table.columns(), column -> Names.quote(column.name()) + " " + column.type());
      setup.add("CREATE TABLE " + name + " (" + String.join(", ", columns) + ")");
    }
  }

  /** Puts values in the place of parameters, and tables in the place of files. */
  private void rewrite(List<Token> tokens, Map<Integer, ParsedQuery.Reference> files) {
    int done = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      ParsedQuery.Reference file = files.get(token.start());
      String replacement;
      if (file != null) {
        replacement = fileTable(file);
        while (i + 2 < tokens.size() && tokens.get(i + 1).is(".")) {
          i += 2;
        }
        if (i + 1 < tokens.size() && tokens.get(i + 1).is("(")) {
          i = Lexer.closing(tokens, i + 1);
        }
      } else if (token.kind() == Token.Kind.PARAMETER) {
        Literal value = environment.param(token.text().substring(1), token.start());
        replacement = Constants.sql(Term.literal(value)).orElseGet(() -> Constants.sql(value));
      } else if (token.is(";")) {
        replacement = " ";
      } else {
        continue;
      }
      copy(done, token.start());
      text.append(replacement);
      origins.addAll(Collections.nCopies(replacement.length(), token.start()));
      done = tokens.get(i).end();
    }
    copy(done, query.sql().length());
  }

  private void copy(int from, int to) {
    text.append(query.sql(), from, to);
    IntStream.range(from, to).forEach(origins::add);
  }

  /** The refusal again, from the function that gives its position. */
  private PlanException complaint(Oracle.Refusal refusal) {
    String sql = text.toString();
    Node error;
    try {
      String json =
          oracle
              .ask(setup, "SELECT json_serialize_plan(?::VARCHAR, optimize := false)::VARCHAR", sql)
              .get(0)
              .get(0);
      error = Json.read(json, IntUnaryOperator.identity());
    } catch (Oracle.Refusal e) {
      error = Node.of(Expr.NOWHERE);
    }
    if (!error.has("error_message")) {
      return Errors.ofDuckDb(Errors.INVALID, refusal.getMessage(), Expr.NOWHERE);
    }
    int place =
        error.has("position")
            ? Parser.charOffsets(sql).applyAsInt(Integer.parseInt(error.text("position")))
            : origins.size();
    int position = place < origins.size() ? origins.get(place) : Expr.NOWHERE;
    if (error.text("error_type").equals("permission")) {
      return new PlanException(
          "external_access",
          "a model cannot read files or the network by itself",
          position,
          "declare what it reads as a source");
    }
    return Errors.ofDuckDb(Errors.INVALID, error.text("error_message"), position);
  }
}
