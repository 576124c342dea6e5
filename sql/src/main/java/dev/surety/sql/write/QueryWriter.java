package dev.surety.sql.write;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.sql.write.Definition.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes the definitions of one query as a WITH clause, or in stages if they are too many. */
final class QueryWriter {
  /**
   * The most plan nodes that go into a statement by way of its WITH clause. DuckDB plans by
   * recursion, on the caller's stack, in time that grows faster than the depth.
   */
  private static final int MAX_NODES = 300;

  private final Survey survey;
  private final Fences fences;
  private final Hazards hazards;
  private final Namer tableNames;
  private final Set<String> columnNames = new HashSet<>(Set.of(Blocks.ADDED_COLUMN));
  private final Map<Definition, String> names = new HashMap<>();
  private final Map<Table, String> workingNames = new HashMap<>();
  private final Set<Definition> readingShared = new HashSet<>();
  private final List<WrittenSql.Stage> stages = new ArrayList<>();

  QueryWriter(Survey survey, Fences fences, Hazards hazards) {
    this.survey = survey;
    this.fences = fences;
    this.hazards = hazards;
    // A CTE must not hide a table that the caller's SQL names.
    String stored = Names.fold(String.join(" ", survey.relations()));
    this.tableNames = new Namer("_", name -> mentions(stored, name.replace("\"", "\"\"")));
    for (Definition definition : survey.definitions()) {
      for (Place place : definition.places()) {
        if (!Traits.filters(place.node)) {
          place.node.columns().forEach(column -> columnNames.add(Names.fold(column.name())));
        }
      }
    }
  }

  /** The final statement. Those that must run before it are then in {@link #stages()}. */
  String write() {
    List<Definition> all = survey.definitions();
    List<Definition> named = all.subList(0, all.size() - 1);
    Set<Definition> staged = chooseStages(named);
    for (Definition definition : named) {
      if (survey.targets(definition).stream()
          .anyMatch(each -> survey.isShared(each) || readingShared.contains(each))) {
        readingShared.add(definition);
      }
      boolean stage = staged.contains(definition);
      String name = tableNames.next((stage ? "surety_stage_" : "") + definition.name());
      names.put(definition, name);
      if (stage) {
        String query = statement(definition, Namer.of(definition.plan().columns()), staged);
        stages.add(new WrittenSql.Stage(name, query));
      }
    }
    List<Column> columns = survey.root().plan().columns();
    return statement(survey.root(), Lists.map(columns, each -> Names.quote(each.name())), staged);
  }

  List<WrittenSql.Stage> stages() {
    return stages;
  }

  /** The quoted name under which a definition is read. */
  String name(Definition definition) {
    return Objects.requireNonNull(names.get(definition));
  }

  /** The quoted name of a recursive CTE. */
  String workingName(Table working) {
    return workingNames.computeIfAbsent(working, table -> tableNames.next(table.name()));
  }

  /** In a large query, what is shared is a stage, so that the rest are trees that can be cut. */
  private Set<Definition> chooseStages(List<Definition> named) {
    Set<Definition> staged = new HashSet<>();
    if (named.stream().mapToInt(each -> each.places().size()).sum() <= MAX_NODES) {
      return staged;
    }
    Map<Definition, Integer> sizes = new HashMap<>();
    for (Definition reader : survey.definitions()) {
      int inlined = 0;
      for (Definition target : survey.targets(reader)) {
        int size = sizes.getOrDefault(target, 0);
        if (survey.isShared(target) || inlined + size > MAX_NODES) {
          staged.add(target);
        } else {
          inlined += size;
        }
      }
      sizes.put(reader, reader.places().size() + inlined);
    }
    return staged;
  }

  private String statement(Definition main, List<String> outputs, Set<Definition> staged) {
    List<String> entries = new ArrayList<>();
    addEntries(main, staged, new HashSet<>(), entries);
    String with = entries.isEmpty() ? "" : "WITH " + String.join(", ", entries) + Layout.BREAK;
    return Layout.finish(with + body(main, outputs));
  }

  private void addEntries(
      Definition reader, Set<Definition> staged, Set<Definition> done, List<String> entries) {
    for (Definition target : survey.targets(reader)) {
      if (!staged.contains(target) && done.add(target)) {
        addEntries(target, staged, done, entries);

        String query = Layout.nest(body(target, Namer.of(target.plan().columns())));
        entries.add(
            name(target) + (mustMaterialize(target) ? " AS MATERIALIZED " : " AS ") + query);
      }
    }
  }

  private String body(Definition definition, List<String> outputs) {
    // With a column named t in sight, "t"."a" is taken for its field.
    Namer aliases = new Namer("_", columnNames::contains);
    Rel plan = definition.plan();
    return new RelWriter(
            this, survey, fences, hazards, new Blocks(aliases, Liveness.unread(definition)))
        .write(plan)
        .text(plan.columns(), outputs);
  }

  /**
   * Whether the engine must not compute it afresh for each reader: the copies could differ, or
   * would multiply the copies of what it reads.
   */
  private boolean mustMaterialize(Definition definition) {
    return survey.isShared(definition)
        && (survey.varies(definition.plan()) || readingShared.contains(definition));
  }

  /** Whether {@code name} stands in {@code sql} other than as part of a longer word. */
  private static boolean mentions(String sql, String name) {
    for (int at = sql.indexOf(name); at >= 0; at = sql.indexOf(name, at + 1)) {
      if (!isWordAt(sql, at - 1) && !isWordAt(sql, at + name.length())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isWordAt(String sql, int index) {
    return index >= 0
        && index < sql.length()
        && (Character.isLetterOrDigit(sql.charAt(index)) || sql.charAt(index) == '_');
  }
}
