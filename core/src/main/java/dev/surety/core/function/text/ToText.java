package dev.surety.core.function.text;

import dev.surety.core.function.Entry;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.annotation.Nullable;

/** Casts to VARCHAR, of all but dates and timestamps. They do not fail. */
final class ToText {
  private ToText() {}

  /** The rule, or null for a type of which nothing is known. */
  @Nullable
  static Rule of(Type from) {
    switch (from.kind()) {
      case VARCHAR:
        return Entry.strict()
            .giving(operands -> operands.get(0))
            .valued(site -> site.value(0))
            .injective();
      case BOOLEAN:
        return ofBoolean();
      case INTEGER:
        return Entry.strict()
            .giving(operands -> ofIntegers(operands.get(0)))
            .valued(site -> ofInteger(site, 0))
            .injective();
      case DECIMAL:
        int whole = from.precision() - from.scale();
        return invertible(
            from,
            "-?[0-9]{"
                + Math.min(1, whole)
                + ","
                + Math.max(1, whole)
                + "}"
                + (from.scale() == 0 ? "" : "\\.[0-9]{" + from.scale() + "}"));
      case FLOAT:
      case DOUBLE:
        return invertible(from, "[-+.0-9aefin]{1,32}");
      case INTERVAL:
        return invertible(from, "[-.:0-9a-z ]{1,80}");
      default:
        return ofOther(from);
    }
  }

  @Nullable
  private static Rule ofOther(Type from) {
    String name = from.sql();
    if (name.equals("UUID")) {
      return invertible(from, "[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}");
    }
    if (name.equals("TIME")) {
      return invertible(from, "[0-9]{2}:[0-9]{2}:[0-9]{2}[.0-9]{0,7}");
    }
    if (name.equals("JSON")
        || name.equals("BLOB")
        || (name.startsWith("ENUM(") && !from.isNested())) {
      return Entry.strict().encoded(site -> inverted(site, from)).injective();
    }
    // A timestamp at its type's limit cannot be written, and a VARIANT may hold one.
    return name.contains("TIMESTAMP") || name.contains("VARIANT") ? null : Entry.strict();
  }

  private static Rule ofBoolean() {
    return Entry.strict()
        .giving(
            operands ->
                ValueSet.of(
                    Type.VARCHAR,
                    Lists.map(
                        Lists.filter(
                            List.of(false, true),
                            value -> operands.get(0).contains(Literal.of(value))),
                        value -> Literal.of(value.toString()))))
        .valued(
            site ->
                site.value(0)
                    .ite(Texts.theory(site).constant("true"), Texts.theory(site).constant("false")))
        .injective();
  }

  static ValueSet ofIntegers(ValueSet numbers) {
    return Operands.evaluate(
        List.of(numbers),
        ValueSet.of(Type.VARCHAR, Numerals.lengths(Operands.range(numbers))),
        row -> Optional.of(Literal.of(LiteralText.sql(row.get(0)))));
  }

  static Term ofInteger(Site site, int operand) {
    Type type = site.operand(operand).type();
    Range hint =
        Objects.requireNonNullElse(
            site.operand(operand).likely().range(), new Range(type.min(), type.max()));
    return Numerals.of(Texts.theory(site), site.value(operand), hint);
  }

  /** A cast whose result matches a regular expression, and tells its operand. */
  private static Rule invertible(Type from, String regex) {
    return Entry.strict()
        .giving(operands -> ValueSet.of(Type.VARCHAR, TextPattern.ofRegex(regex).lengths()))
        .encoded(
            site -> {
              Symbolic text = inverted(site, from);
              site.formula().axiom(TextPattern.ofRegex(regex).holds(site.formula(), text.value()));
              return text;
            })
        .injective();
  }

  private static Symbolic inverted(Site site, Type from) {
    Symbolic text = site.opaque();
    Term operand = site.value(0);
    site.formula()
        .axiom(
            operand.eq(
                site.formula()
                    .apply(List.of("read", from), "read", operand.sort(), List.of(text.value()))));
    return text;
  }
}
