package dev.surety;

import dev.surety.core.plan.Lists;
import java.util.List;

/** What one step or model requires of another is not proved of that other. */
public final class CompositionException extends VerificationException {
  private static final long serialVersionUID = 1L;

  private final transient List<Link> links;

  /** One precondition that is not proved of the step that it speaks of. */
  public static final class Link {
    private final String to;
    private final ClauseReport clause;

    private Link(String to, ClauseReport clause) {
      this.to = to;
      this.clause = clause;
    }

    static List<Link> broken(ModelReport model) {
      return Lists.map(
          Lists.filter(model.requires(), link -> link.verdict() != Verdict.PROVED),
          link -> new Link(model.name(), link));
    }

    /** The step whose rows may not meet it. */
    public String from() {
      return clause.subject();
    }

    /** The step that requires it. */
    public String to() {
      return to;
    }

    /** The clause, its verdict, and any rows that break it. */
    public ClauseReport clause() {
      return clause;
    }

    @Override
    public String toString() {
      return from() + " -> " + to + ": " + clause.clause();
    }
  }

  CompositionException(String summary, Report report, List<Link> links) {
    super(summary, report);
    this.links = List.copyOf(links);
  }

  /** The broken links; at least one. */
  public List<Link> links() {
    return links;
  }
}
