package dev.surety.core.function;

import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;
import javax.annotation.Nullable;

/**
 * All that is known of one call or cast, for the types and literal operands that it has. Whatever a
 * rule leaves out is unknown, so the defaults describe an opaque pure function that cannot raise.
 */
public interface Rule {
  /** When a result is NULL. */
  enum Nulls {
    /** Just when an operand is. The rule's other methods see only operands that are not NULL. */
    STRICT,
    /** When an operand is, and perhaps otherwise. The other methods see no NULL operand either. */
    STRICT_OR_MORE,
    /** As the rule's other methods say, which see NULL operands too. */
    CUSTOM
  }

  default Nulls nulls() {
    return Nulls.STRICT;
  }

  default Determinism determinism() {
    return Determinism.PURE;
  }

  /** The ways in which it raises under the reference semantics, given operands that did not. */
  default List<Fault> faults() {
    return List.of();
  }

  /** A set that holds every result that does not raise, or null for any. No operand is empty. */
  @Nullable
  default ValueSet transfer(List<ValueSet> operands) {
    return null;
  }

  /** The operands, narrowed to those that can give a result in {@code result} without raising. */
  default List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    return operands;
  }

  /**
   * The result as terms, or null to leave it opaque. Where the call raises, the terms may have any
   * value. Only {@link Symbolic#value()}, and {@link Symbolic#isNull()} unless STRICT, are read.
   */
  @Nullable
  default Symbolic encode(Site site) {
    return null;
  }

  /**
   * Whether distinct values of one operand give distinct results while the others stay the same,
   * all within the given sets and none NULL.
   */
  default boolean isInjective(int operand, List<ValueSet> operands) {
    return false;
  }

  /** What a proof that uses this rule takes on trust, as a sentence for the report; or null. */
  @Nullable
  default String assumption() {
    return null;
  }
}
