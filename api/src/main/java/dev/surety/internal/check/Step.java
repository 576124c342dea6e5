package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.BadInputException;
import dev.surety.core.contract.ClauseReader;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Table;
import dev.surety.core.prove.Tools;
import dev.surety.core.prove.Verifier;
import dev.surety.dsl.Frame;
import dev.surety.internal.dsl.FrameAccess;
import dev.surety.internal.dsl.FramePlan;
import dev.surety.internal.project.ClauseSpec;
import dev.surety.internal.project.Constants;
import dev.surety.internal.project.Contract;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.Environment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A transform with its inputs. It is bound and proved as a project's model is, but against tables
 * that are checked already, whose proofs it takes over.
 */
public final class Step {
  private final CheckedProject lineage;
  private final Constants constants;
  private final Map<Table, GivenDraft> given = new LinkedHashMap<>();
  private final List<GivenDraft> inputs = new ArrayList<>();

  /**
   * A step that may read {@code inputs}, by the names that they have there.
   *
   * @param lineage holds the inputs, and all that they rest on
   */
  public Step(CheckedProject lineage, Map<String, Table> inputs, Map<String, Literal> params) {
    this.lineage = lineage;
    this.constants = new Constants(params, lineage.zone());
    lineage
        .checkedSources()
        .forEach(source -> give(source.table(), List.of()).warnings.addAll(source.warnings()));
    lineage.models().forEach(model -> give(model.table(), model.result().model().inputs()));
    inputs.forEach(
        (name, table) -> {
          GivenDraft own = requireNonNull(given.get(table));
          GivenDraft input = new GivenDraft(name, table, () -> List.of(own));
          input.warnings.addAll(own.warnings);
          this.inputs.add(input);
        });
  }

  private GivenDraft give(Table table, List<Table> reads) {
    GivenDraft draft = new GivenDraft(table.name(), table, () -> Lists.map(reads, given::get));
    given.put(table, draft);
    return draft;
  }

  /** Checks a query. The result's last model is the new one, with any errors. */
  public CheckedProject check(String name, Snippet sql, Contract contract) {
    ModelDraft model = draft(name, contract);
    model.query = () -> sql;
    return Toolbox.use(
        tools -> {
          new QueryBinder(new Namespace(constants, inputs), tools.reader()).bind(model);
          return prove(model, tools);
        });
  }

  /**
   * Checks a query in the DSL. {@code body} is called on this thread, with a frame for each input,
   * and what it throws is passed on.
   */
  public CheckedProject check(
      String name, Function<Map<String, Frame>, Frame> body, Contract contract) {
    Environment environment = constants.addTo(Environment.of(List.of()));
    Map<String, Frame> frames = new LinkedHashMap<>();
    for (GivenDraft input : inputs) {
      frames.put(
          input.name.text(),
          FrameAccess.scan(requireNonNull(input.table), input.name.text(), environment));
    }
    Frame result =
        requireNonNull(
            body.apply(Collections.unmodifiableMap(frames)),
            () -> "the body of " + name + " gave null");
    return Toolbox.use(tools -> prove(draft(name, FrameAccess.plan(result), contract), tools));
  }

  private ModelDraft draft(String name, FramePlan built, Contract contract) {
    ModelDraft model = draft(name, contract);
    model.sql = built.places();
    model.define(built.plan());
    for (Table read : Plans.tables(built.plan())) {
      model
          .inputs()
          .add(
              inputs.stream()
                  .filter(input -> input.table == read)
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new BadInputException(
                              "not_an_input",
                              name + " reads a frame of " + read + " that it was not given",
                              null,
                              "use only the frames that are passed to its body")));
    }
    return model;
  }

  /**
   * Adds preconditions to a source.
   *
   * @throws BadInputException if one has a mistake
   */
  public CheckedProject require(Table source, List<ClauseSpec> clauses) {
    SourceDraft draft = new SourceDraft(Snippet.inCode(source.name(), source.name()));
    draft.table = source;
    draft.written.addAll(clauses);
    return Toolbox.use(
        tools -> {
          new ContractBinder(forClauses(draft), tools.reader()).bind(draft);
          if (!draft.errors.isEmpty()) {
            throw new BadInputException("", draft.errors);
          }
          return lineage.withSources(
              each ->
                  each.table() == source ? each.requiring(draft.requires, draft.warnings) : each);
        });
  }

  /** A name that is taken upstream gets a number, so that a report tells the steps apart. */
  private ModelDraft draft(String name, Contract contract) {
    Set<String> taken = new HashSet<>(Lists.map(given.keySet(), table -> Names.fold(table.name())));
    String label = name;
    for (int number = 2; taken.contains(Names.fold(label)); number++) {
      label = name + "_" + number;
    }
    return new ModelDraft(Snippet.inCode(name, name), label, contract, null);
  }

  private CheckedProject prove(ModelDraft model, Toolbox tools) {
    new ContractBinder(forClauses(model), tools.reader()).bind(model);
    // A hint calls each table by its own name, not by the name of an input.
    ClauseReader hints =
        (text, subject) ->
            tools.reader().clause(text, subject, constants.addTo(Environment.of(given.keySet())));
    Verifier verifier =
        new Verifier(lineage.sources(), new Tools(tools.solver(), hints, tools.replay()));
    lineage.models().stream()
        .map(CheckedModel::verified)
        .filter(Objects::nonNull)
        .forEach(verifier::admit);
    CheckedModel checked = new ModelProver(verifier).prove(model);
    return lineage.withModel(checked, tools.notes(List.of(checked)));
  }

  /**
   * A name in a clause is that of an input, or else of its owner, or else of the one table upstream
   * that has it.
   */
  private Namespace forClauses(Draft owner) {
    Map<String, Draft> visible = new LinkedHashMap<>();
    Lists.<Draft>concat(inputs, List.of(owner))
        .forEach(draft -> visible.putIfAbsent(Names.fold(draft.name.text()), draft));
    given.values().stream()
        .collect(
            Collectors.groupingBy(
                draft -> Names.fold(draft.name.text()), LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (name, drafts) -> {
              if (drafts.size() == 1) {
                visible.putIfAbsent(name, drafts.get(0));
              }
            });
    return new Namespace(constants, List.copyOf(visible.values()));
  }
}
