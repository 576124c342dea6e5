package dev.surety.core.refute;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** Runs an inquiry on many worlds in few statements. */
final class Probe {
  /** The most rows that a plan may make of one world, and of all the worlds of one statement. */
  private static final double MAX_WORKLOAD = 400_000;

  /** DuckDB runs some joins as nested loops, which pair the rows of different worlds too. */
  private static final int MAX_ROWS = 1500;

  /** The most statements that one call spends on telling apart worlds that raise. */
  private static final int MAX_RETRIES = 24;

  private final Replay replay;
  private final Allowance allowance;
  private final Rel plan;
  private final int nodes;
  private final Workload workload;
  private final Batch batch;
  private final Replay.Query together;

  /** Set once the engine has refused the plan for many worlds, as it may a correlated one. */
  @Nullable private Replay.Query alone;

  /** For the plan of an inquiry over sources, with marks in place of faults. */
  Probe(Replay replay, Rel inquiry, Fields fields, Allowance allowance) {
    this.replay = replay;
    this.allowance = allowance;
    this.plan = Fuses.apply(inquiry);
    this.workload = new Workload(inquiry);
    this.batch = new Batch(fields);
    Rel tagged = WorldTagger.apply(plan, batch);
    this.nodes = Plans.nodes(tagged).size();
    this.together = replay.prepare(tagged);
  }

  /**
   * The answers for those of the worlds that meet the preconditions and are not dropped. Others may
   * be missing too: those that cost too much to try, and any after one that is {@code enough}.
   */
  List<Answer> ask(Collection<World> worlds, Predicate<Answer> enough) {
    Deque<List<World>> parts = new ArrayDeque<>(divide(worlds));
    List<Answer> answers = new ArrayList<>();
    int statements = parts.size() + MAX_RETRIES;
    while (!parts.isEmpty() && statements-- > 0 && allowance.isLeft()) {
      List<World> part = parts.remove();
      Outcome outcome = part.size() > 1 && alone != null ? Outcome.RAISED : run(part);
      if (outcome.failed() && alone == null) {
        alone = replay.prepare(numbered(plan));
        parts.addFirst(part);
      } else if (outcome.failed()) {
        allowance.exhaust();
      } else if (outcome.raised() && part.size() > 1) {
        split(part, parts);
      } else {
        List<Answer> read = read(part, outcome);
        answers.addAll(read);
        if (read.stream().anyMatch(enough)) {
          break;
        }
      }
    }
    return answers;
  }

  private List<List<World>> divide(Collection<World> worlds) {
    List<List<World>> parts = new ArrayList<>();
    double work = 0;
    int rows = 0;
    for (World world : worlds) {
      double more = workload.of(world);
      if (!(more <= MAX_WORKLOAD)) {
        continue;
      }
      work += more;
      rows += world.size();
      if (parts.isEmpty() || work > MAX_WORKLOAD || rows > MAX_ROWS) {
        parts.add(new ArrayList<>());
        work = more;
        rows = world.size();
      }
      parts.get(parts.size() - 1).add(world);
    }
    return parts;
  }

  /** The plainer worlds come first: they are the better finds, and the less likely to raise. */
  private void split(List<World> part, Deque<List<World>> parts) {
    List<World> sorted = new Plainness().sort(part);
    int length = alone == null ? (sorted.size() + 1) / 2 : 1;
    for (int end = sorted.size(); end > 0; end -= length) {
      parts.addFirst(sorted.subList(Math.max(0, end - length), end));
    }
  }

  private Outcome run(List<World> part) {
    double work = 0;
    int cells = 0;
    for (World world : part) {
      work += workload.of(world);
      cells += world.cells();
    }
    allowance.spend(nodes, cells, work);
    return alone != null ? alone.run(part.get(0).tables()) : together.run(batch.pack(part));
  }

  private static Rel numbered(Rel plan) {
    Assignment world = Assignment.named("world", Literal.of(Type.INTEGER, 0));
    return new Project(
        plan, Lists.concat(List.of(world), Lists.map(plan.columns(), Assignment::keep)));
  }

  private static List<Answer> read(List<World> part, Outcome outcome) {
    List<List<List<Optional<String>>>> rows = Lists.map(part, world -> new ArrayList<>());
    for (List<Optional<String>> row : outcome.rows()) {
      rows.get(Integer.parseInt(row.get(0).orElseThrow())).add(row.subList(1, row.size()));
    }
    List<Answer> answers = new ArrayList<>();
    for (int i = 0; i < part.size(); i++) {
      boolean raised = outcome.raised() || outcome.marked(Mark.FAULT.ordinal()).contains(i);
      Answer answer = new Answer(part.get(i), raised, rows.get(i));
      if (answer.isAdmitted() && !outcome.marked(Mark.DROP.ordinal()).contains(i)) {
        answers.add(answer);
      }
    }
    return answers;
  }
}
