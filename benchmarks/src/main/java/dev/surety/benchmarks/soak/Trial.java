package dev.surety.benchmarks.soak;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Policy;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import dev.surety.core.rewrite.RaiseOnFaults;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.write.WrittenSql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The check of one random model. It runs first, so that the prover can be asked about claims that
 * its rows have just broken, as well as about those that they bear out.
 */
final class Trial {
  private static final double MAX_SIZE = 30_000;
  private static final int ASOF_LOOP_ROWS = 64;
  private static final int CANDIDATES = 24;
  private static final int NEAR_MISSES = 2;
  private static final int BORNE_OUT = 3;

  /** The aggregates whose rounding depends on the order of the rows. */
  private static final Pattern ROUNDED = Pattern.compile("(sum|avg|var_pop|stddev_samp)\\(");

  private final Pipeline pipeline;
  private final Database database;
  private final Dice dice;
  private final Tally tally;
  private final String sql;
  private final Rel plan;
  private final Table table;
  private final List<Run> runs = new ArrayList<>();
  private boolean failed;

  Trial(Pipeline pipeline, String name, String sql, Rel plan, Dice dice, Tally tally) {
    this.pipeline = pipeline;
    this.database = pipeline.setting.database;
    this.dice = dice;
    this.tally = tally;
    this.sql = sql;
    this.plan = plan;
    this.table = new Table(name, plan.columns());
  }

  /** Checks the model and adds it to its pipeline, unless it is too large to run or has no rows. */
  void check(List<World> preferred) throws SQLException {
    List<World> worlds = Lists.filter(preferred, world -> pipeline.size(plan, world) <= MAX_SIZE);
    if (worlds.size() < 3) {
      tally.add("queries left out as too large", 1);
      return;
    }
    WrittenSql raising = pipeline.write(RaiseOnFaults.apply(plan));
    runs.add(database.run(raising, worlds.get(0)));
    runs.add(database.run(raising, worlds.get(1)));
    List<Claim> claims = chooseClaims();
    boolean asksOrder = dice.oneIn(2);
    ModelResult result = verify(claims, asksOrder);
    if (!result.contradictions().isEmpty()) {
      tally.add("queries left out for their preconditions", 1);
      return;
    }
    boolean safe = result.safety().verdict() == Verdict.PROVED;
    boolean neverRaises = safe && pipeline.modelsAbove(plan).stream().allMatch(model -> model.safe);
    boolean deterministic =
        asksOrder && result.ensures().get(claims.size()).verdict() == Verdict.PROVED;
    if (deterministic && !runs.get(0).raised()) {
      compareReversed(safe ? pipeline.write(plan) : raising, runs.get(0), neverRaises);
    }
    tally.add(Tally.PLANS, 1);
    tally.add("plans with effort " + pipeline.setting.effort, 1);
    tally.add("plans proved safe", safe ? 1 : 0);
    tally.add("plans that raised", runs.stream().anyMatch(Run::raised) ? 1 : 0);
    tally.add("plans that read a model", pipeline.modelsAbove(plan).isEmpty() ? 0 : 1);
    runs.forEach(run -> checkError(run, neverRaises));
    checkClaims(claims, result);
    FactCheck facts = new FactCheck(pipeline, tally, (fact, run) -> fail("false fact", fact, run));
    finished().forEach(run -> facts.check(plan, run));
    if (dice.oneIn(16)) {
      facts.checkEveryNode(plan, worlds.get(2));
    }
    if (deterministic && !runs.get(0).raised()) {
      compareWithText(runs.get(0));
    }
    Map<World, List<List<Object>>> settled = new HashMap<>();
    if (deterministic && neverRaises && !rounds()) {
      finished().forEach(run -> settled.put(run.world, run.rows));
    }
    if (!failed && finished().stream().anyMatch(run -> !run.rows.isEmpty())) {
      pipeline.add(table, new Pipeline.Checked(sql, plan, safe, settled));
    }
  }

  private List<Run> finished() {
    return Lists.filter(runs, run -> !run.raised());
  }

  /** The claims that the fewest rows break, and some that none does. */
  private List<Claim> chooseClaims() {
    List<List<Object>> seen = Lists.flatMap(finished(), run -> run.rows);
    List<World> worlds = Lists.map(runs, run -> run.world);
    List<Table> inputs =
        Lists.filter(Plans.tables(plan), input -> pipeline.isSettled(input, worlds));
    Claims maker = new Claims(dice, Term.of(plan.columns()), seen, Lists.map(inputs, Relation::of));
    List<Claim> broken = new ArrayList<>();
    List<Claim> borneOut = new ArrayList<>();
    Map<Claim, Integer> breaks = new HashMap<>();
    for (Claim claim : dice.times(seen.isEmpty() ? 1 : CANDIDATES, maker::next)) {
      int count = finished().stream().mapToInt(run -> breaking(claim, run).size()).sum();
      breaks.put(claim, count);
      (count == 0 ? borneOut : broken).add(claim);
    }
    broken.sort(Comparator.comparing(breaks::get));
    return Lists.concat(
        broken.subList(0, Math.min(NEAR_MISSES, broken.size())),
        borneOut.subList(0, Math.min(BORNE_OUT, borneOut.size())));
  }

  private List<List<Object>> breaking(Claim claim, Run run) {
    return claim.breaking(run.rows, pipeline.rows(run.world));
  }

  private ModelResult verify(List<Claim> claims, boolean asksOrder) {
    Environment environment = pipeline.environment().withTable(table);
    List<String> texts =
        Lists.concat(
            Lists.map(claims, claim -> claim.text),
            asksOrder ? List.of("deterministic") : List.of());
    List<Clause> ensures =
        Lists.map(texts, text -> pipeline.setting.reader.clause(text, table, environment));
    return pipeline.setting.verifier.verify(
        new Model(
            table, plan, List.copyOf(Plans.tables(plan)), Map.of(), ensures, Policy.strict()));
  }

  private void checkError(Run run, boolean neverRaises) {
    if (run.error != null
        && run.error.matches(
            "(?s).*(Binder|Parser|Catalog|Not implemented|INTERNAL|FATAL) Error.*")) {
      fail("SQL that does not run", "", run);
    } else if (run.raised() && neverRaises) {
      fail("error in a plan proved safe", "", run);
    }
  }

  private void checkClaims(List<Claim> claims, ModelResult result) {
    int proved = 0;
    for (int i = 0; i < claims.size(); i++) {
      Claim claim = claims.get(i);
      Optional<Run> against =
          finished().stream().filter(run -> !breaking(claim, run).isEmpty()).findFirst();
      tally.add("claims that the rows broke", against.isPresent() ? 1 : 0);
      if (result.ensures().get(i).verdict() == Verdict.PROVED) {
        proved++;
        against.ifPresent(
            run ->
                fail("false proof", claim + ", broken by " + Run.show(breaking(claim, run)), run));
      }
    }
    tally.add(Tally.CLAIMS, claims.size());
    if (finished().stream().anyMatch(run -> !run.rows.isEmpty())) {
      tally.add(Tally.PROVED, proved);
      for (String operator : Operators.of(plan)) {
        tally.add(Tally.provedWith(operator), proved);
      }
    }
  }

  /** A deterministic plan gives the same rows on reversed inputs. */
  private void compareReversed(WrittenSql written, Run run, boolean neverRaises)
      throws SQLException {
    Run reversed = database.run(written, run.world.reversed());
    checkError(reversed, neverRaises);
    tally.add("plans proved deterministic, and run on reversed rows", 1);
    if (!reversed.raised() && !reversed.agrees(run, rounds())) {
      fail("false proof", "deterministic; reversed inputs give " + reversed, run);
    }
  }

  /** It also gives the rows of its author's text. That runs last, as it may spoil the database. */
  private void compareWithText(Run run) throws SQLException {
    String text = PlainText.of(pipeline.text(plan, sql));
    // An ASOF join has its plain meaning only on few rows, and can crash DuckDB if not optimized.
    boolean asOf = text.contains("ASOF");
    if (asOf && pipeline.size(plan, run.world) >= ASOF_LOOP_ROWS) {
      return;
    }
    Run original = database.run(text, run.world, asOf);
    if (!original.raised()) {
      tally.add("plans compared with their text", 1);
      if (!original.agrees(run, rounds())) {
        Run optimized = database.run(text, run.world, true);
        fail(
            "wrong rows",
            "the text gives "
                + original
                + (optimized.agrees(run, rounds()) ? ", but not when optimized" : ""),
            run);
      }
    }
  }

  private boolean rounds() {
    return ROUNDED.matcher(pipeline.text(plan, sql)).find();
  }

  /** Reports the first failure, of which the later ones are likely to be echoes. */
  private void fail(String kind, String detail, Run run) {
    if (failed) {
      return;
    }
    failed = true;
    tally.fail(
        kind
            + ": "
            + detail
            + "\n  "
            + pipeline.describe(plan, sql, run.world)
            + "\n  gives "
            + run
            + "\n  written "
            + pipeline.write(RaiseOnFaults.apply(plan)).script().replaceAll("\\s+", " "));
  }
}
