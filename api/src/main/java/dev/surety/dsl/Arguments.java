package dev.surety.dsl;

import dev.surety.core.plan.Lists;
import dev.surety.sql.bind.CallSyntax;
import dev.surety.sql.bind.OrderSyntax;
import dev.surety.sql.bind.Syntax;
import dev.surety.sql.bind.Syntaxes;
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
    return Syntaxes.literal(Literals.of(value));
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
