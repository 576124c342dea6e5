package dev.surety.internal.check;

import dev.surety.BadInputException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Type;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.SqlReader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A source's column as it is declared. */
public final class DeclaredColumn {
  private static final Pattern NULL_RULE = Pattern.compile("(?i)\\s+(NOT\\s+)?NULL\\s*$");
  private static final Pattern NAMED =
      Pattern.compile("(?s)\\s*(?:\"((?:[^\"]++|\"\")++)\"|([^\\s\"]++))\\s*(\\S.*)");

  private final String name;
  private final Type type;
  private final boolean notNull;

  private DeclaredColumn(String name, Type type, boolean notNull) {
    this.name = name;
    this.type = type;
    this.notNull = notNull;
  }

  /** From a type that NULL or NOT NULL may follow. */
  static DeclaredColumn read(String name, String declaration, SqlReader reader) {
    Matcher rule = NULL_RULE.matcher(declaration);
    boolean ruled = rule.find();
    Type type = reader.type(ruled ? declaration.substring(0, rule.start()) : declaration);
    return new DeclaredColumn(name, type, ruled && rule.group(1) != null);
  }

  /**
   * From texts such as {@code id BIGINT NOT NULL}.
   *
   * @throws BadInputException if one is no such text, or a name repeats
   */
  public static List<DeclaredColumn> readAll(List<String> definitions) {
    return Toolbox.use(
        tools -> {
          Set<String> names = new HashSet<>();
          return Lists.map(
              definitions,
              definition -> {
                Snippet text = Snippet.inCode("column", definition);
                DeclaredColumn column = read(text, tools.reader());
                if (!names.add(Names.fold(column.name))) {
                  throw text.error("duplicate_name", "two columns are named " + column.name, null);
                }
                return column;
              });
        });
  }

  private static DeclaredColumn read(Snippet text, SqlReader reader) {
    Matcher parts = NAMED.matcher(text.text());
    if (!parts.matches()) {
      throw text.error(
          "bad_value",
          "a column needs a name and a type",
          "write it as in CREATE TABLE: id BIGINT NOT NULL");
    }
    String name = parts.group(1) == null ? parts.group(2) : parts.group(1).replace("\"\"", "\"");
    try {
      return read(name, parts.group(3), reader);
    } catch (PlanException e) {
      String help =
          e.help() != null
              ? e.help()
              : "give each column as an argument of its own, and any constraint but NOT NULL to requires";
      throw new BadInputException(
          e.code(), String.valueOf(e.getMessage()), text.locate(parts.start(3)), help);
    }
  }

  public String name() {
    return name;
  }

  /** A TIMESTAMPTZ is in UTC. */
  public Type type() {
    return type;
  }

  public boolean notNull() {
    return notNull;
  }

  @Override
  public String toString() {
    return Names.quoteIfNeeded(name) + " " + type.sql() + (notNull ? " NOT NULL" : "");
  }
}
