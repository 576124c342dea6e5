package dev.surety;

import static java.util.Objects.requireNonNull;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.internal.check.CheckedModel;
import dev.surety.internal.check.CheckedProject;
import dev.surety.internal.check.DeepStack;
import dev.surety.internal.check.Storability;
import dev.surety.internal.check.Stored;
import dev.surety.internal.refresh.Job;
import dev.surety.internal.refresh.Outcome;
import dev.surety.internal.refresh.Refresher;
import dev.surety.internal.run.Mode;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.annotation.Nullable;

/**
 * Sinks that are refreshed together, against the same versions of their sources. Each commits on
 * its own, so one that is refused stops only those that read it.
 *
 * <pre>{@code
 * RefreshReport report = Group.of(totals, alerts).refresh();
 * }</pre>
 *
 * <p>It is immutable. Any number of threads and processes may refresh the same sinks at once.
 */
public final class Group {
  private final String folder;
  private final CheckedProject project;
  private final List<Member> members;
  private final boolean full;
  private final Clock clock;
  private final Consumer<String> progress;

  /** A sink, with the work for it or with the reason why there can be none. */
  private static final class Member {
    final Table table;
    final Optional<Refresher.Task> task;
    final Optional<RuntimeException> refusal;

    Member(Table table, @Nullable Refresher.Task task, @Nullable RuntimeException refusal) {
      this.table = table;
      this.task = Optional.ofNullable(task);
      this.refusal = Optional.ofNullable(refusal);
    }
  }

  private Group(
      String folder,
      CheckedProject project,
      List<Member> members,
      boolean full,
      Clock clock,
      Consumer<String> progress) {
    this.folder = folder;
    this.project = project;
    this.members = members;
    this.full = full;
    this.clock = clock;
    this.progress = progress;
  }

  /**
   * The sinks of some nodes and of the steps before them. A node that has none is kept in memory.
   */
  public static Group of(Node node, Node... more) {
    List<Node> nodes = Lists.map(Lists.concat(List.of(node), List.of(more)), Node::kept);
    return prepared("", Node.lineageOf(nodes));
  }

  static Group of(String folder, CheckedProject project) {
    if (project.sinks().isEmpty()) {
      if (!project.errors().isEmpty()) {
        new Report(folder, project).valid();
      }
      throw new BadInputException(
          "bad_usage",
          "there is no sink to refresh",
          null,
          "give a model one, as in sink: {delta: out/totals}");
    }
    return prepared(folder, Storability.noted(project));
  }

  private static Group prepared(String folder, CheckedProject project) {
    List<Member> members = new ArrayList<>();
    for (CheckedModel model : project.models()) {
      for (Stored stored : Lists.filter(project.sinks(), sink -> sink.table() == model.table())) {
        CheckedProject lineage = project.only(model.table()).withoutUnrelatedErrors();
        members.add(DeepStack.call(() -> member(folder, lineage, stored)));
      }
    }
    return new Group(folder, project, members, false, Clock.systemUTC(), step -> {});
  }

  private static Member member(String folder, CheckedProject lineage, Stored stored) {
    Table table = stored.table();
    try {
      Report report = new Report(folder, lineage, table).valid();
      List<Diagnostic> errors = report.allErrors();
      if (!errors.stream().allMatch(Diagnostic::unsupported)) {
        throw new SinkException(folder, errors);
      }
      report.target().accepted(Mode.VERIFIED);
      return new Member(table, new Refresher.Task(new Job(lineage, table), stored.sink()), null);
    } catch (SuretyException | RunException e) {
      return new Member(table, null, e);
    }
  }

  /** This group, which recomputes every sink and replaces its rows, whoever wrote them last. */
  public Group full() {
    return new Group(folder, project, members, true, clock, progress);
  }

  /** This group, in which {@code now()} reads another clock. */
  public Group withClock(Clock other) {
    return new Group(folder, project, members, full, requireNonNull(other), progress);
  }

  /** This group, which tells a listener of each step as it begins, from another thread. */
  public Group withProgress(Consumer<String> listener) {
    return new Group(folder, project, members, full, clock, requireNonNull(listener));
  }

  /**
   * Brings up to date every sink that it can, and then throws for the first that was refused.
   *
   * @throws PreconditionException if the data is refused; the sink is then as it was
   * @throws SinkException if a sink must not or could not be written
   * @throws BadInputException if a source cannot be read
   */
  public RefreshReport refresh() {
    RefreshReport report = tryRefresh();
    for (SinkReport sink : report.sinks()) {
      if (sink.refusal().isPresent()) {
        throw sink.refusal().get();
      }
    }
    return report;
  }

  /** As {@link #refresh()}, but refusals stand in the report and are not thrown. */
  public RefreshReport tryRefresh() {
    return report(refresher -> refresher.refresh(full));
  }

  /** The versions that each sink holds, and how far it is behind. It writes nothing. */
  public RefreshReport status() {
    return report(Refresher::status);
  }

  private RefreshReport report(Function<Refresher, List<Outcome>> work) {
    List<Refresher.Task> tasks = new ArrayList<>();
    members.forEach(member -> member.task.ifPresent(tasks::add));
    Iterator<Outcome> done;
    try {
      done =
          DeepStack.call(() -> work.apply(new Refresher(project, tasks, clock, progress)))
              .iterator();
    } catch (RunException e) {
      throw translated(e);
    }
    List<SinkReport> sinks = new ArrayList<>();
    for (Member member : members) {
      Outcome outcome =
          member.refusal.map(why -> new Outcome(member.table).refused(why)).orElseGet(done::next);
      RuntimeException failure = outcome.failure;
      sinks.add(new SinkReport(outcome, failure == null ? null : translated(failure)));
    }
    return new RefreshReport(folder, sinks);
  }

  /** A fault of Surety's own is thrown rather than reported. */
  private SuretyException translated(RuntimeException failure) {
    RuntimeException own =
        failure instanceof RunException
            ? Target.translate((RunException) failure, new Report(folder, project))
            : failure;
    if (!(own instanceof SuretyException)) {
      throw own;
    }
    return (SuretyException) own;
  }
}
