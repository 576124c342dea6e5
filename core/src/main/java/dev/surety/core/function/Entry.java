package dev.surety.core.function;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import javax.annotation.Nullable;

/** A {@link Rule} put together from its parts. Each method gives a copy with one more part. */
public final class Entry implements Rule {
  private final Nulls nulls;
  private Determinism determinism = Determinism.PURE;
  private List<Fault> faults = List.of();
  @Nullable private Function<List<ValueSet>, ValueSet> transfer;
  @Nullable private BiFunction<ValueSet, List<ValueSet>, List<ValueSet>> refine;
  @Nullable private Function<Site, Symbolic> encoding;
  @Nullable private BiPredicate<Integer, List<ValueSet>> injective;
  @Nullable private String assumption;

  private Entry(Nulls nulls) {
    this.nulls = nulls;
  }

  /** An opaque function that is NULL just when an operand is. */
  public static Entry strict() {
    return new Entry(Nulls.STRICT);
  }

  /** An opaque function that is NULL when an operand is, and perhaps otherwise. */
  public static Entry nullable() {
    return new Entry(Nulls.STRICT_OR_MORE);
  }

  /** An opaque function that sees NULL operands, and may give NULL. */
  public static Entry seeingNulls() {
    return new Entry(Nulls.CUSTOM);
  }

  private Entry copy() {
    Entry copy = new Entry(nulls);
    copy.determinism = determinism;
    copy.faults = faults;
    copy.transfer = transfer;
    copy.refine = refine;
    copy.encoding = encoding;
    copy.injective = injective;
    copy.assumption = assumption;
    return copy;
  }

  public Entry varying(Determinism how) {
    Entry copy = copy();
    copy.determinism = how;
    return copy;
  }

  public Entry raising(Fault fault) {
    Entry copy = copy();
    copy.faults = Lists.concat(faults, List.of(fault));
    return copy;
  }

  /** With a fault that any operands may cause, for all that is known. */
  public Entry raising(FaultKind kind) {
    return raising(Faults.unknown(kind));
  }

  public Entry giving(Function<List<ValueSet>, ValueSet> results) {
    Entry copy = copy();
    copy.transfer = results;
    return copy;
  }

  public Entry giving(ValueSet results) {
    return giving(operands -> results);
  }

  public Entry refining(BiFunction<ValueSet, List<ValueSet>, List<ValueSet>> narrowed) {
    Entry copy = copy();
    copy.refine = narrowed;
    return copy;
  }

  public Entry encoded(Function<Site, Symbolic> result) {
    Entry copy = copy();
    copy.encoding = result;
    return copy;
  }

  /** With the term of a result that is not NULL. */
  public Entry valued(Function<Site, Term> value) {
    return encoded(site -> Operands.amongLikely(site, site.result(value.apply(site))));
  }

  public Entry injective(BiPredicate<Integer, List<ValueSet>> where) {
    Entry copy = copy();
    copy.injective = where;
    return copy;
  }

  /** Injective in every operand. */
  public Entry injective() {
    return injective((operand, operands) -> true);
  }

  public Entry assuming(String sentence) {
    Entry copy = copy();
    copy.assumption = sentence;
    return copy;
  }

  @Override
  public Nulls nulls() {
    return nulls;
  }

  @Override
  public Determinism determinism() {
    return determinism;
  }

  @Override
  public List<Fault> faults() {
    return faults;
  }

  @Nullable
  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return transfer == null ? null : transfer.apply(operands);
  }

  @Override
  public List<ValueSet> refine(ValueSet result, List<ValueSet> operands) {
    return refine == null ? operands : refine.apply(result, operands);
  }

  @Nullable
  @Override
  public Symbolic encode(Site site) {
    return encoding == null ? null : encoding.apply(site);
  }

  @Override
  public boolean isInjective(int operand, List<ValueSet> operands) {
    return injective != null && injective.test(operand, operands);
  }

  @Nullable
  @Override
  public String assumption() {
    return assumption;
  }
}
