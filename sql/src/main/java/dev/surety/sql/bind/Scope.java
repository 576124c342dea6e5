package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The tables of a FROM, and what a column's name means among them. */
final class Scope {
  static final Scope EMPTY = new Scope(List.of(), List.of(), List.of());

  private final List<Binding> bindings;
  private final List<UsingColumn> merged;

  /** Tables of an earlier step, whose columns are here still, and answer to a qualified name. */
  private final List<Binding> former;

  private final Map<String, List<UsingColumn>> mergedByName;

  private Scope(List<Binding> bindings, List<UsingColumn> merged, List<Binding> former) {
    this.bindings = bindings;
    this.former = former;
    this.merged = merged;
    this.mergedByName = merged.stream().collect(Collectors.groupingBy(UsingColumn::foldedName));
  }

  static Scope of(Binding binding) {
    return new Scope(List.of(binding), List.of(), List.of());
  }

  /** The tables of both sides of a join, and all columns that are merged by then. */
  Scope joined(Scope right, List<UsingColumn> allMerged) {
    return new Scope(
        Lists.concat(bindings, right.bindings), allMerged, Lists.concat(former, right.former));
  }

  /**
   * The one table that a step makes of these. If they are several, a column that is passed on, as
   * the keys of {@code kept} are, can still be named with its own table.
   */
  Scope collapsed(Binding result, Map<Column, Column> kept) {
    List<Binding> tables = bindings.size() > 1 ? Lists.concat(bindings, former) : former;
    List<Binding> left = Lists.map(tables, table -> table.over(kept));
    return new Scope(
        List.of(result), List.of(), Lists.filter(left, table -> !table.names().isEmpty()));
  }

  /** The same names for other columns. */
  Scope over(Map<Column, Column> columns) {
    Map<Binding, Binding> moved = new HashMap<>();
    bindings.forEach(binding -> moved.put(binding, binding.over(columns)));
    return new Scope(
        Lists.map(bindings, moved::get),
        Lists.map(merged, each -> each.over(moved)),
        Lists.map(former, each -> each.over(columns)));
  }

  List<Binding> bindings() {
    return bindings;
  }

  List<UsingColumn> merged() {
    return merged;
  }

  List<String> columnNames() {
    return Lists.flatMap(bindings, Binding::names);
  }

  /** The column, or the merged columns, that a name with no table stands for. */
  Optional<UsingColumn> unqualified(String name, int position) {
    String folded = Names.fold(name);
    List<UsingColumn> found = mergedByName.getOrDefault(folded, List.of());
    if (found.isEmpty()) {
      found =
          Lists.map(
              Lists.filter(bindings, binding -> binding.has(folded)),
              binding -> new UsingColumn(folded, List.of(binding), binding));
    }
    if (found.size() > 1) {
      List<String> choices = Lists.map(found, each -> each.members().get(0).alias() + "." + name);
      throw new PlanException(
          "ambiguous_column",
          "more than one table has a column " + name,
          position,
          "did you mean " + choices.get(0) + " or " + choices.get(1) + "?");
    }
    return found.stream().findFirst();
  }

  /** The merged column, if any, that a table's column is part of. */
  Optional<UsingColumn> mergedWith(Binding binding, String foldedName) {
    for (UsingColumn each : mergedByName.getOrDefault(foldedName, List.of())) {
      if (each.members().contains(binding)) {
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }

  /** The one table that a path names and that passes a test. */
  Optional<Binding> table(List<String> path, Predicate<Binding> test, int position) {
    List<Binding> found =
        Lists.filter(
            former.isEmpty() ? bindings : Lists.concat(bindings, former),
            each -> each.isCalled(path) && test.test(each));
    if (found.size() > 1) {
      throw new PlanException(
          "ambiguous_table",
          "more than one table is called " + String.join(".", path),
          position,
          "give each its own alias");
    }
    return found.stream().findFirst();
  }

  /**
   * What a reference means here. DuckDB tries schema.table.column, then table.column, then column,
   * each with fields after it; last, a table's name stands for its row.
   */
  Optional<Node> resolve(Node reference) {
    List<String> names = Nodes.names(reference);
    int position = reference.position();
    for (int place = Math.min(2, names.size() - 1); place >= 0; place--) {
      String folded = Names.fold(names.get(place));
      Optional<Node> column =
          place == 0
              ? unqualified(names.get(0), position).map(found -> found.value(position))
              : table(names.subList(0, place), each -> each.has(folded), position)
                  .map(binding -> binding.column(folded, position));
      if (column.isPresent()) {
        Node value = column.get();
        for (String field : names.subList(place + 1, names.size())) {
          value = Nodes.field(value, field);
        }
        return Optional.of(value);
      }
    }
    return reference.flag(Nodes.STRICT)
        ? Optional.empty()
        : table(names, each -> true, position).map(binding -> row(binding, position));
  }

  private static Node row(Binding binding, int position) {
    return Nodes.function(
        "struct_pack",
        Lists.map(binding.names(), name -> binding.column(Names.fold(name), position)),
        position);
  }

  /** The column that {@code #n} stands for. */
  Node positional(Node reference) {
    long place = Long.parseLong(reference.text("index")) - 1;
    for (Binding binding : bindings) {
      if (place >= 0 && place < binding.names().size()) {
        return binding.column(Names.fold(binding.names().get((int) place)), reference.position());
      }
      place -= binding.names().size();
    }
    throw Errors.invalid("there is no column #" + reference.text("index"), reference);
  }

  /**
   * An expression with the names that are known here resolved, so that two spellings of it are
   * equal. Subqueries and lambdas are left for later.
   */
  Node qualify(Node expression) {
    return qualify(expression, this::resolve);
  }

  Node qualify(Node expression, Function<Node, Optional<Node>> resolver) {
    Node node = Calls.normalize(expression);
    switch (node.kind()) {
      case "COLUMN_REF":
        return resolver.apply(node).map(found -> aliasedAs(found, node)).orElse(node);
      case "POSITIONAL_REFERENCE":
        return aliasedAs(positional(node), node);
      case "CONSTANT":
      case "LAMBDA":
      case Nodes.RESOLVED:
        return node;
      default:
        return node.mapOperands(operand -> qualify(operand, resolver));
    }
  }

  private static Node aliasedAs(Node found, Node written) {
    return written.alias().isEmpty() ? found : found.with(Node.ALIAS, written.alias());
  }
}
