package dev.surety.core.refute;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Runs an inquiry on many worlds in few statements. */
final class Probe {
  /** The most rows that a plan may make of one world, and of all the worlds of one statement. */
  private static final double MAX_WORKLOAD = 400_000;

  /** DuckDB runs some joins as nested loops, which pair the rows of different worlds too. */
  private static final int MAX_ROWS = 1500;

  /** The most statements that one call spends on telling apart worlds that raise. */
  private static final int MAX_RETRIES = 24;

  private final Allowance allowance;

  private final long planning;
  private final Workload workload;
  private final Batch batch;
  private final Replay.Query query;

  /** For the plan of an inquiry over sources, with marks in place of faults. */
  Probe(Replay replay, Rel inquiry, Fields fields, Allowance allowance) {

    this.allowance = allowance;

    this.workload = new Workload(inquiry);
    this.batch = new Batch(fields);
    Rel tagged = WorldTagger.apply(Fuses.apply(inquiry), batch);
    this.planning = Allowance.planning(tagged);
    this.query = replay.prepare(tagged);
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

      Outcome outcome = run(part);
      if (outcome.failed()) {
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
  private static void split(List<World> part, Deque<List<World>> parts) {
    List<World> sorted = new Plainness().sort(part);
    parts.addFirst(sorted.subList(sorted.size() / 2, sorted.size()));
    parts.addFirst(sorted.subList(0, sorted.size() / 2));
  }

  private Outcome run(List<World> part) {
    double work = 0;
    int cells = 0;
    for (World world : part) {
      work += workload.of(world);
      cells += world.cells();
    }
    allowance.spend(planning, cells, work);
    return query.run(batch.pack(part));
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
