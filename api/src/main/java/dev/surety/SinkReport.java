package dev.surety;

import dev.surety.core.plan.Lists;
import dev.surety.internal.refresh.Outcome;
import dev.surety.internal.report.RefreshText;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import javax.annotation.Nullable;

/** What a refresh did to one sink, or where it stands. Immutable. */
public final class SinkReport {
  private final Outcome outcome;
  @Nullable private final SuretyException refusal;

  /** What became of a sink. */
  public enum Action {
    /** It held the newest versions already. */
    UP_TO_DATE,
    /** Its change was worked out from those of its inputs. */
    CHANGED,
    /** Its rows were recomputed, and only those that differ were written. */
    RECOMPUTED,
    /** Its rows were recomputed, and all were written. */
    REPLACED,
    /** It is as it was; {@link SinkReport#refusal()} says why. */
    REFUSED,
    /** It is as it was, since a sink that it reads was refused. */
    SKIPPED,
    /** In a status: a refresh has work to do. */
    BEHIND
  }

  /** How a precondition was shown to hold. */
  public enum Checked {
    /** It held before, and the change cannot break it. */
    UNAFFECTED,
    /** By the table's statistics, with no scan. */
    METADATA,
    /** On the changed rows, and those that share a key with them. */
    CHANGED_ROWS,
    /** On the whole table. */
    ALL_ROWS
  }

  /** A source or a stored node that the sink's model reads. */
  public static final class Input {
    private final Outcome.Read read;

    private Input(Outcome.Read read) {
      this.read = read;
    }

    /** Its name. */
    public String name() {
      return read.name;
    }

    /** The version that the sink held before; empty if it held none. */
    public Optional<String> heldVersion() {
      return read.held;
    }

    /** The version that was read. It is the empty text for a source that has no versions. */
    public String newestVersion() {
      return read.newest;
    }

    /** How many commits lie between the two, where the source can tell. */
    public OptionalLong versionsBehind() {
      return read.behind;
    }

    /** The rows that it gained, net. */
    public long rowsInserted() {
      return read.inserted;
    }

    /** The rows that it lost, net. */
    public long rowsDeleted() {
      return read.deleted;
    }
  }

  /** A precondition of the model. */
  public static final class Precondition {
    private final Outcome.Settled settled;

    private Precondition(Outcome.Settled settled) {
      this.settled = settled;
    }

    /** The table that it speaks of. */
    public String table() {
      return settled.table;
    }

    /** The clause as written. */
    public String clause() {
      return settled.clause;
    }

    /** How it was checked. */
    public Checked checked() {
      return settled.how;
    }
  }

  SinkReport(Outcome outcome, @Nullable SuretyException refusal) {
    this.outcome = outcome;
    this.refusal = refusal;
  }

  /** The name of the model or node. */
  public String model() {
    return outcome.table.name();
  }

  /**
   * Where the sink is, without credentials; the empty text if it was refused before it was opened.
   */
  public String location() {
    return outcome.sink;
  }

  /** What became of it. */
  public Action action() {
    return outcome.action;
  }

  /** Why it was recomputed or skipped. */
  public Optional<String> reason() {
    return Optional.ofNullable(outcome.reason);
  }

  /** The change rules that were used, and anything that went amiss after the commit, in words. */
  public List<String> notes() {
    return Lists.concat(outcome.steps, outcome.notes);
  }

  /** How many groups and partitions the change touched. */
  public long groupsTouched() {
    return outcome.groups;
  }

  /** The rows that the sink gained. An update is one row written and one deleted. */
  public long rowsWritten() {
    return outcome.inserted;
  }

  /** The rows that the sink lost. It is 0 where rows of other columns were replaced. */
  public long rowsDeleted() {
    return outcome.deleted;
  }

  /** What its model reads. */
  public List<Input> inputs() {
    return Lists.map(outcome.inputs, Input::new);
  }

  /** The preconditions that were checked, apart from declared types. */
  public List<Precondition> preconditions() {
    return refusal == null ? Lists.map(outcome.checks, Precondition::new) : List.of();
  }

  /** Why it was refused. */
  public Optional<SuretyException> refusal() {
    return Optional.ofNullable(refusal);
  }

  /** A few lines for a person. */
  @Override
  public String toString() {
    return RefreshText.of(this);
  }
}
