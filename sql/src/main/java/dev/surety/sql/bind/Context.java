package dev.surety.sql.bind;

import javax.annotation.Nullable;

/** Where a query stands: the rows around it, and the CTEs that it can see. */
final class Context {
  final Session session;
  final Survey survey;

  /** Binds the names that the query itself does not know. */
  @Nullable final ExprBinder outer;

  @Nullable final NamedQuery ctes;

  /** Whether the query is part of the step of a recursion, and so runs many times. */
  final boolean inStep;

  private Context(
      Session session,
      Survey survey,
      @Nullable ExprBinder outer,
      @Nullable NamedQuery ctes,
      boolean inStep) {
    this.session = session;
    this.survey = survey;
    this.outer = outer;
    this.ctes = ctes;
    this.inStep = inStep;
  }

  static Context root(Session session, Survey survey) {
    survey.requireKnownFields();
    return new Context(session, survey, null, null, false);
  }

  Context inside(ExprBinder binder) {
    return new Context(session, survey, binder, ctes, inStep);
  }

  Context withCte(Node cte) {
    return new Context(session, survey, outer, NamedQuery.of(cte, this), inStep);
  }

  Context stepOf(NamedQuery working) {
    return new Context(session, survey, outer, working, true);
  }
}
