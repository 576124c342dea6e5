package dev.surety.dsl;

import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.sql.bind.CallSyntax;
import dev.surety.sql.bind.OrderSyntax;
import dev.surety.sql.bind.Syntax;
import dev.surety.sql.bind.Syntaxes;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import javax.annotation.Nullable;

/** Checks and converts what users pass in. */
final class Arguments {
  private Arguments() {}

  /** An expression as it is, and any other value as a constant. */
  static Syntax value(@Nullable Object value) {
    if (value instanceof Expression) {
      return ((Expression) value).syntax();
    }
    return Syntaxes.literal(literal(value));
  }

  static Literal literal(@Nullable Object value) {
    if (value == null) {
      return Literal.nullOf(Type.INTEGER);
    } else if (value instanceof String) {
      return Literal.of((String) value);
    } else if (value instanceof Boolean) {
      return Literal.of((Boolean) value);
    } else if (value instanceof Integer || value instanceof Long) {
      return Literal.of(Type.BIGINT, ((Number) value).longValue());
    } else if (value instanceof Double) {
      return new Literal(Type.DOUBLE, value);
    } else if (value instanceof BigDecimal) {
      BigDecimal number = (BigDecimal) value;
      int digits = number.toPlainString().replaceAll("\\D", "").length();
      return Literal.of(Type.decimal(digits, Math.max(0, number.scale())), number);
    } else if (value instanceof LocalDate) {
      return Literal.of(Type.DATE, ((LocalDate) value).toEpochDay());
    } else if (value instanceof Period) {
      Period period = (Period) value;
      return new Literal(
          Type.INTERVAL,
          new Interval(Math.toIntExact(period.toTotalMonths()), period.getDays(), 0));
    }
    throw Site.mistake("SQL has no constant of " + value.getClass(), null);
  }

  static List<Syntax> values(Collection<?> values) {
    return Lists.map(values, Arguments::value);
  }

  static CallSyntax call(String function, @Nullable Object... arguments) {
    if (arguments == null) {
      return CallSyntax.of(function, List.of(value(null)));
    }
    return CallSyntax.of(function, values(Arrays.asList(arguments)));
  }

  /** Values may be null. Java passes one null as no array at all. */
  static <T> List<T> all(@Nullable T first, @Nullable T[] more) {
    List<T> all = new ArrayList<>();
    all.add(first);
    if (more == null) {
      all.add(null);
    } else {
      all.addAll(Arrays.asList(more));
    }
    return all;
  }

  static List<Expression> columns(String first, String... more) {
    return Lists.map(all(first, more), Functions::col);
  }

  static List<OrderSyntax> order(Collection<? extends SortKey> keys) {
    return Lists.map(keys, key -> key.ordering().syntax());
  }

  static String name(String name) {
    if (name.isEmpty() || name.indexOf(0) >= 0) {
      throw Site.mistake("a name cannot be empty, or hold NUL", null);
    }
    return name;
  }

  static long count(long count) {
    if (count < 0) {
      throw Site.mistake("a number of rows cannot be negative, and this is " + count, null);
    }
    return count;
  }

  static <T extends Collection<?>> T some(T items, String what) {
    if (items.isEmpty()) {
      throw Site.mistake("at least one " + what + " is needed", null);
    }
    return items;
  }
}
