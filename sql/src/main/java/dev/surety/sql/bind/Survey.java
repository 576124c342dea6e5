package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * One walk over a syntax tree, before binding. It finds the tables read, the CTE that each name
 * stands for, and any field that the binder would overlook.
 */
final class Survey {
  /** The fields that the binder reads. Any other that is set makes the query unsupported. */
  private static final Set<String> KNOWN_FIELDS =
      Builtins.words(
          "aggregate_handling aggregates alias aliases arg_orders case_checks cast_type "
              + "catalog catalog_name child child_type child_types children class column "
              + "column_name_alias column_names columns comparison_type condition cte_map cte_name "
              + "default_expr distinct distinct_on_targets else_expr end end_expr entries "
              + "exclude_clause exclude_list expr expression filter filter_expr first from_table "
              + "function function_name group_expressions group_sets groups having id identifier "
              + "ignore_nulls include_nulls index input is_null is_operator is_percentage join_type "
              + "key left lhs limit lower map materialized method modifiers name named_param_map "
              + "node null_order offset offset_expr order_bys orders partitions pivot_expressions "
              + "pivots qualified_exclude_list qualify query ref_type relation_name rename_list "
              + "replace_list right sample sample_size scale schema schema_name second seed "
              + "select_list setop_all setop_type size source star_expr start start_expr subquery "
              + "subquery_type table table_name then_expr try_cast type type_info union_all "
              + "unpivot_names upper using_columns value values when_expr where_clause width "
              + "with_ordinality");

  private static final Map<String, String> CONSTRUCTS =
      Map.of(
          "collation", "COLLATE",
          "at_clause", "AT (...)",
          "export_state", "EXPORT_STATE",
          "key_targets", "USING KEY",
          "pivot_enum", "PIVOT over an ENUM",
          "show_type", "DESCRIBE, SHOW or SUMMARIZE");

  private static final Set<String> FILE_READERS =
      Builtins.words(
          "read_csv read_csv_auto read_parquet parquet_scan read_json read_json_auto read_ndjson "
              + "read_ndjson_auto delta_scan iceberg_scan");

  private final List<ParsedQuery.Reference> references = new ArrayList<>();
  private final Map<Node, Integer> uses = new IdentityHashMap<>();
  private final Deque<Runnable> pending = new ArrayDeque<>();
  @Nullable private PlanException unread;

  private Survey() {}

  static Survey of(Node root) {
    Survey survey = new Survey();
    survey.walk(root, null);
    while (!survey.pending.isEmpty()) {
      survey.pending.remove().run();
    }
    survey.references.sort(Comparator.comparingInt(ParsedQuery.Reference::position));
    return survey;
  }

  List<ParsedQuery.Reference> references() {
    return Collections.unmodifiableList(references);
  }

  /** How often the text names a CTE, given its entry in a WITH. */
  int uses(Node cte) {
    return uses.getOrDefault(cte, 0);
  }

  void requireKnownFields() {
    if (unread != null) {
      throw unread;
    }
  }

  /** The entries of a query's WITH. */
  static List<Node> ctes(Node query) {
    return query.has("cte_map") ? query.node("cte_map").nodes("map") : List.of();
  }

  /** What a table of a FROM names, if it is a stored table or a call that reads one file. */
  static Optional<ParsedQuery.Reference> reference(Node table) {
    if (table.type().equals("BASE_TABLE")) {
      String name = table.text("table_name");
      List<String> parts = List.of(table.text("catalog_name"), table.text("schema_name"), name);
      return Optional.of(
          new ParsedQuery.Reference(
              String.join(".", Lists.filter(parts, part -> !part.isEmpty())),
              name.contains(".") || name.contains("/"),
              table.position()));
    }
    if (table.type().equals("TABLE_FUNCTION")
        && FILE_READERS.contains(Nodes.functionName(table.node("function")))) {
      return table.node("function").children().stream()
          .limit(1)
          .filter(path -> path.is("CONSTANT"))
          .map(path -> path.node("value").text("value"))
          .map(path -> new ParsedQuery.Reference(path, true, table.position()))
          .findFirst();
    }
    return Optional.empty();
  }

  private void walk(Node node, @Nullable Visible outer) {
    Visible visible = outer;
    for (Node cte : ctes(node)) {
      visible = new Visible(cte.text("key"), cte, visible);
    }
    if (!usesCte(node, visible)) {
      reference(node).ifPresent(references::add);
    }
    for (Map.Entry<String, Object> field : node.fields().entrySet()) {
      String name = field.getKey();
      if (unread == null && !KNOWN_FIELDS.contains(name) && isSet(field.getValue())) {
        unread = Errors.unsupported(CONSTRUCTS.getOrDefault(name, "the syntax " + name), node);
      }
      boolean isStep = name.equals("right") && node.has("cte_name");
      Visible inner = isStep ? new Visible(node.text("cte_name"), null, visible) : visible;
      if (!name.equals("cte_map")) {
        Node.visit(field.getValue(), part -> walk(part, inner));
      }
    }
  }

  /** As in DuckDB, a CTE that nothing names is never looked at. */
  private boolean usesCte(Node table, @Nullable Visible visible) {
    if (!table.type().equals("BASE_TABLE") || !table.text("schema_name").isEmpty()) {
      return false;
    }
    String name = Names.fold(table.text("table_name"));
    for (Visible each = visible; each != null; each = each.outer) {
      if (each.name.equals(name)) {
        Node cte = each.cte;
        Visible outer = each.outer;
        if (cte != null && uses.merge(cte, 1, Integer::sum) == 1) {
          pending.add(() -> walk(cte, outer));
        }
        return true;
      }
    }
    return false;
  }

  private static boolean isSet(Object value) {
    return !value.equals(false) && !value.equals("") && !value.equals(List.of());
  }

  /** A CTE in scope, and those before it. The working table of a recursion has no entry. */
  private static final class Visible {
    final String name;
    @Nullable final Node cte;
    @Nullable final Visible outer;

    Visible(String name, @Nullable Node cte, @Nullable Visible outer) {
      this.name = Names.fold(name);
      this.cte = cte;
      this.outer = outer;
    }
  }
}
