package dev.surety.dsl;

import dev.surety.core.plan.Lists;
import dev.surety.sql.bind.Syntax;
import dev.surety.sql.bind.Syntaxes;
import java.util.List;
import javax.annotation.Nullable;

/** The result of the first condition that is true, or NULL. See {@link Functions#when}. */
public final class Case extends Expression {
  private final List<Syntax> branches;

  private Case(Site site, List<Syntax> branches) {
    super(site, Syntaxes.caseWhen(branches, Arguments.value(null)), null);
    this.branches = branches;
  }

  static Case of(List<Syntax> before, Expression condition, @Nullable Object result) {
    List<Syntax> branch = List.of(condition.syntax(), Arguments.value(result));
    return Site.run(site -> new Case(site, Lists.concat(before, branch)));
  }

  /** With one more condition, which is tried after the others. */
  public Case when(Expression condition, @Nullable Object result) {
    return of(branches, condition, result);
  }

  /** With a result for rows on which no condition is true. */
  public Expression otherwise(@Nullable Object result) {
    return of(() -> Syntaxes.caseWhen(branches, Arguments.value(result)));
  }
}
