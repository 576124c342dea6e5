package dev.surety.internal.refresh;

import dev.surety.SinkReport;
import dev.surety.core.plan.Table;
import dev.surety.internal.run.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import javax.annotation.Nullable;

/** What became of one sink. It is filled in as the work goes on, and only read afterwards. */
public final class Outcome {
  public final Table table;
  public String sink = "";
  public SinkReport.Action action = SinkReport.Action.UP_TO_DATE;
  @Nullable public String reason;
  public final List<String> steps = new ArrayList<>();
  public long groups;
  public long inserted;
  public long deleted;
  public final List<Read> inputs = new ArrayList<>();

  /** How each precondition was settled. */
  public final List<Settled> checks = new ArrayList<>();

  public final List<String> notes = new ArrayList<>();
  @Nullable public RuntimeException failure;

  /** The versions of one input, and the rows of its change. */
  public static final class Read {
    public final String name;
    public final Optional<String> held;
    public final String newest;
    public OptionalLong behind = OptionalLong.empty();
    public long inserted;
    public long deleted;

    Read(String name, Optional<String> held, String newest) {
      this.name = name;
      this.held = held;
      this.newest = newest;
    }
  }

  /** One precondition. */
  public static final class Settled {
    public final String table;
    public final String clause;
    public final SinkReport.Checked how;

    Settled(Check check, SinkReport.Checked how) {
      this.table = check.subject().name();
      this.clause = check.clause().text();
      this.how = how;
    }
  }

  public Outcome(Table table) {
    this.table = table;
  }

  /** Notes that nothing was written, and why. */
  public Outcome refused(RuntimeException cause) {
    action = SinkReport.Action.REFUSED;
    failure = cause;
    reason = null;
    steps.clear();
    inserted = 0;
    deleted = 0;
    return this;
  }
}
