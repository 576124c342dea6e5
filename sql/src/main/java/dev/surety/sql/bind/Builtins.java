package dev.surety.sql.bind;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Expr;
import java.util.Set;

/**
 * What kind of function a name is in the pinned DuckDB. Asking {@code duckdb_functions()} would
 * slow every start, so the names stand here, and a test holds them against it.
 */
public final class Builtins {
  private static final Set<String> AGGREGATES =
      words(
          "any_value approx_count_distinct approx_quantile approx_top_k arbitrary arg_max "
              + "arg_max_null arg_max_nulls_last arg_min arg_min_null arg_min_nulls_last argmax "
              + "argmin array_agg avg bit_and bit_or bit_xor bitstring_agg bool_and bool_or corr "
              + "count count_if count_star countif covar_pop covar_samp cume_dist dense_rank "
              + "entropy favg fill first first_value fsum group_concat histogram histogram_exact "
              + "kahan_sum kurtosis kurtosis_pop lag last last_value lead list listagg mad max "
              + "max_by mean median min min_by mode nth_value ntile percent_rank product quantile "
              + "quantile_cont quantile_disc rank rank_dense regr_avgx regr_avgy regr_count "
              + "regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy reservoir_quantile "
              + "row_number sem skewness stddev stddev_pop stddev_samp string_agg sum "
              + "sum_no_overflow sumkahan var_pop var_samp variance");

  private static final Set<String> MACROS =
      words(
          "ago array_append array_pop_back array_pop_front array_prepend array_push_back "
              + "array_push_front array_reverse array_to_string array_to_string_comma_default "
              + "col_description current_catalog current_role current_user date_add days_in_month "
              + "fdiv fmod format_pg_type format_type generate_subscripts geomean geometric_mean "
              + "get_block_size has_any_column_privilege has_column_privilege "
              + "has_database_privilege has_foreign_data_wrapper_privilege has_function_privilege "
              + "has_language_privilege has_schema_privilege has_sequence_privilege "
              + "has_server_privilege has_table_privilege has_tablespace_privilege "
              + "inet_client_addr inet_client_port inet_server_addr inet_server_port json "
              + "json_group_array json_group_object json_group_structure list_any_value "
              + "list_append list_approx_count_distinct list_avg list_bit_and list_bit_or "
              + "list_bit_xor list_bool_and list_bool_or list_count list_entropy list_first "
              + "list_histogram list_kurtosis list_kurtosis_pop list_last list_mad list_max "
              + "list_median list_min list_mode list_prepend list_product list_reverse list_sem "
              + "list_skewness list_stddev_pop list_stddev_samp list_string_agg list_sum "
              + "list_var_pop list_var_samp map_contains_entry map_contains_value map_to_pg_oid "
              + "md5_number_lower md5_number_upper nullif obj_description pg_collation_is_visible "
              + "pg_conf_load_time pg_conversion_is_visible pg_function_is_visible "
              + "pg_get_constraintdef pg_get_expr pg_get_viewdef pg_has_role "
              + "pg_is_other_temp_schema pg_my_temp_schema pg_opclass_is_visible "
              + "pg_operator_is_visible pg_opfamily_is_visible pg_postmaster_start_time "
              + "pg_size_pretty pg_sleep pg_table_is_visible pg_ts_config_is_visible "
              + "pg_ts_dict_is_visible pg_ts_parser_is_visible pg_ts_template_is_visible "
              + "pg_type_is_visible pg_typeof regexp_split_to_table round_even roundbankers "
              + "session_user shobj_description split_part user wavg weighted_avg");

  private static final Set<String> VOLATILE =
      words(
          "current_connection_id current_query current_query_id current_transaction_id "
              + "currval error gen_random_uuid nextval random setseed sleep_ms stats uuid uuidv4 "
              + "uuidv7 write_log");

  private static final Set<String> TAKING_LAMBDAS =
      words(
          "apply array_apply array_filter array_reduce array_transform filter list_apply "
              + "list_filter list_reduce list_transform reduce");

  private Builtins() {}

  /** Whether it is an aggregate or a window function. Names are in lower case. */
  public static boolean isAggregate(String name) {
    return AGGREGATES.contains(name);
  }

  public static boolean isMacro(String name) {
    return MACROS.contains(name);
  }

  /** Whether two calls in one query, on the same operands, may differ. */
  public static boolean isVolatile(String name) {
    return VOLATILE.contains(name);
  }

  public static boolean takesLambda(String name) {
    return TAKING_LAMBDAS.contains(name);
  }

  /** Whether an expression calls a volatile function, outside any subquery. */
  static boolean isVolatile(Expr expr) {
    if (expr instanceof Call && isVolatile(((Call) expr).name())) {
      return true;
    }
    for (Expr operand : expr.operands()) {
      if (isVolatile(operand)) {
        return true;
      }
    }
    return false;
  }

  static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }
}
