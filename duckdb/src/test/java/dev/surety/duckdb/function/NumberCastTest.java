package dev.surety.duckdb.function;

import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NumberCastTest {
  private static final List<Type> TYPES =
      Lists.map(
          List.of(
              "BOOLEAN",
              "TINYINT",
              "UTINYINT",
              "INTEGER",
              "BIGINT",
              "UBIGINT",
              "HUGEINT",
              "UHUGEINT",
              "DECIMAL(2,2)",
              "DECIMAL(4,1)",
              "DECIMAL(9,0)",
              "DECIMAL(18,2)",
              "DECIMAL(18,17)",
              "DECIMAL(38,0)",
              "DECIMAL(38,4)",
              "DECIMAL(38,30)",
              "FLOAT",
              "DOUBLE"),
          Type::named);

  /** Every cast to or from a float, and a spread of the others; all of them with more effort. */
  static List<Arguments> casts() {
    List<Arguments> casts = new ArrayList<>();
    int count = 0;
    for (Type from : TYPES) {
      for (Type to : TYPES) {
        boolean floats = from.isFloating() || to.isFloating();
        if (!from.equals(to) && (++count % 7 == 0 || floats || Conformance.EFFORT > 1)) {
          casts.add(Arguments.of(from, to, casts.size() % 3 == Conformance.EFFORT % 3));
        }
      }
    }
    return casts;
  }

  @ParameterizedTest
  @MethodSource("casts")
  void conforms(Type from, Type to, boolean orNull) {
    Conformance cast =
        Conformance.of(new Cast(new Column("a", from), to, orNull, false, Expr.NOWHERE));
    (from.isFloating() || to.isFloating() ? cast : cast.exact()).check();
  }
}
