package dev.surety.core.function.aggregate;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.AggregateCall;

/** Finds the rule of an aggregate or window function. One with no entry is opaque. */
public final class AggregateCatalogue {
  private AggregateCatalogue() {}

  public static AggregateRule rule(AggregateCall call) {
    return new AggregateRule(describe(new Entry(call)));
  }

  /** The one name under which a function with several is known here. */
  public static String standardName(String name) {
    switch (name) {
      case "mean":
        return "avg";
      case "countif":
        return "count_if";
      case "arbitrary":
        return "first";
      case "argmin":
      case "min_by":
        return "arg_min";
      case "argmax":
      case "max_by":
        return "arg_max";
      case "group_concat":
      case "listagg":
        return "string_agg";
      case "array_agg":
        return "list";
      case "quantile":
        return "quantile_disc";
      case "variance":
        return "var_samp";
      case "stddev":
        return "stddev_samp";
      case "kahan_sum":
      case "sumkahan":
        return "fsum";
      case "rank_dense":
        return "dense_rank";
      default:
        return name;
    }
  }

  private static Entry describe(Entry entry) {
    String name = standardName(entry.call.name());
    switch (name) {
      case "count_star":
      case "count":
        return Sums.count(entry);
      case "regr_count":
        return Sums.count(entry).raises(FaultKind.OVERFLOW, g -> g.maxRows() > 0xFFFF_FFFFL);
      case "approx_count_distinct":
        return Sums.approximateCount(entry);
      case "count_if":
        return Sums.countIf(entry);
      case "sum":
        return Sums.sum(entry);
      case "avg":
        return Sums.average(entry);
      case "fsum":
      case "favg":
        return Sums.compensated(entry);
      case "product":
        return Sums.product(entry);
      case "bit_and":
      case "bit_or":
      case "bit_xor":
        return Sums.bitwise(entry);
      case "var_pop":
      case "var_samp":
      case "stddev_pop":
      case "stddev_samp":
        return Statistics.spread(entry, name.endsWith("samp"), name.startsWith("stddev"));
      case "covar_pop":
      case "covar_samp":
        return Statistics.covariance(entry, name.endsWith("samp"));
      case "corr":
        return Statistics.correlation(entry);
      case "median":
      case "quantile_cont":
        return Statistics.interpolated(entry);
      default:
        return describeChoice(name, entry);
    }
  }

  private static Entry describeChoice(String name, Entry entry) {
    switch (name) {
      case "min":
      case "max":
      case "bool_and":
      case "bool_or":
      case "quantile_disc":
        return Choices.byValue(entry, name.equals("quantile_disc") ? 2 : 1);
      case "mode":
        return entry.skipsNulls(1).picksMember().sensitive(OrderSensitivity.TIES);
      case "any_value":
        return Choices.byPosition(entry).skipsNulls(1);
      case "first":
      case "last":
      case "first_value":
      case "last_value":
        return Choices.byPosition(entry);
      case "nth_value":
        return Choices.nth(entry);
      case "arg_min":
      case "arg_max":
        return Choices.byOtherValue(entry, 0);
      case "arg_min_null":
      case "arg_max_null":
        return Choices.byOtherValue(entry, 1);
      case "arg_min_nulls_last":
      case "arg_max_nulls_last":
        return Choices.byOtherValue(entry, 2);
      case "list":
        return entry.sensitive(OrderSensitivity.TIES);
      case "string_agg":
        return Choices.concatenation(entry);
      default:
        return describeWindow(name, entry);
    }
  }

  private static Entry describeWindow(String name, Entry entry) {
    switch (name) {
      case "row_number":
        return Rankings.number(entry, AggregateRule.Numbering.ROWS);
      case "rank":
      case "dense_rank":
        return Rankings.number(entry, AggregateRule.Numbering.PEERS);
      case "percent_rank":
      case "cume_dist":
        return Rankings.share(entry, name.equals("percent_rank"));
      case "ntile":
        return Rankings.tile(entry);
      case "lag":
      case "lead":
        return Rankings.neighbour(entry);
      default:
        return entry.opaque();
    }
  }
}
