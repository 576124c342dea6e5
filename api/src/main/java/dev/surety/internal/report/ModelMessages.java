package dev.surety.internal.report;

import dev.surety.ClauseReport;
import dev.surety.Hazard;
import dev.surety.Location;
import dev.surety.ModelReport;
import dev.surety.Verdict;
import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The diagnostics of one model, the gravest first. */
final class ModelMessages {
  private static final Map<String, String> FAULTS =
      Map.of(
          "division_by_zero", "divide by zero",
          "overflow", "overflow",
          "failed_cast", "fail to convert a value",
          "invalid_argument", "get an invalid argument",
          "too_many_rows", "give more than one row");

  private final String folder;
  private final ModelReport model;
  private final List<Message> messages = new ArrayList<>();

  private ModelMessages(String folder, ModelReport model) {
    this.folder = folder;
    this.model = model;
  }

  static String of(String folder, ModelReport model) {
    return String.join("", Lists.map(new ModelMessages(folder, model).all(), Message::toString));
  }

  private List<Message> all() {
    model.errors().forEach(error -> messages.add(Message.of("error", folder, error)));
    if (model.errors().isEmpty()) {
      unproved(model.requires()).forEach(this::brokenLink);
      unproved(model.ensures()).forEach(this::unprovedClause);
      hazards();
    }
    model.warnings().forEach(warning -> messages.add(Message.of("warning", folder, warning)));
    return messages;
  }

  private static List<ClauseReport> unproved(List<ClauseReport> clauses) {
    return Lists.filter(clauses, clause -> clause.verdict() != Verdict.PROVED);
  }

  private void brokenLink(ClauseReport link) {
    String outcome =
        link.verdict() == Verdict.REFUTED ? "can break it" : "is not proved to meet it";
    clause(
        "broken_link",
        model.name()
            + " requires `"
            + link.clause()
            + "` of "
            + link.subject()
            + ", which "
            + outcome,
        link);
  }

  private void unprovedClause(ClauseReport clause) {
    String outcome =
        clause.verdict() == Verdict.REFUTED ? " can break `" : " is not proved to meet `";
    clause(clause.verdict().label(), model.name() + outcome + clause.clause() + "`", clause);
  }

  private void clause(String code, String headline, ClauseReport clause) {
    Message message = start(model.accepted(), code, headline, clause.location());
    clause.reason().ifPresent(message::note);
    clause.counterexample().ifPresent(example -> message.counterexample("it breaks", example));
    if (!clause.wouldHoldWith().isEmpty()) {
      message.help("it holds if you also require");
      message.clauses(clause.wouldHoldWith());
    }
    clause.advice().ifPresent(message::help);
  }

  private void hazards() {
    List<Hazard> remote = new ArrayList<>();
    for (Hazard hazard : Lists.filter(model.hazards(), hazard -> !hazard.ignored())) {
      if (hazard.remote() && !hazard.needs().isEmpty()) {
        remote.add(hazard);
      } else {
        hazard(hazard);
      }
    }
    if (!remote.isEmpty()) {
      fold(remote);
    }
  }

  private void hazard(Hazard hazard) {
    boolean assumed = hazard.verdict() == Verdict.PROVED;
    String headline =
        "`"
            + hazard.expression()
            + "` in "
            + model.name()
            + (hazard.verdict() == Verdict.REFUTED ? " can " : " may ")
            + FAULTS.getOrDefault(hazard.kind(), "raise");
    Message message =
        start(assumed || model.accepted(), hazard.kind(), headline, hazard.location());
    hazard.counterexample().ifPresent(example -> message.counterexample("it raises", example));
    if (!hazard.needs().isEmpty()) {
      if (assumed) {
        message.note("this is assumed, and a run checks it");
      } else {
        message.help("require this" + orFix("it"));
      }
      message.clauses(hazard.needs());
    }
    hazard
        .advice()
        .or(() -> hazard.rewrite().map(rewrite -> "write " + rewrite))
        .ifPresent(advice -> message.help((hazard.needs().isEmpty() ? "" : "or ") + advice));
  }

  /** Every sum can overflow; one line a table keeps that from burying the likely faults. */
  private void fold(List<Hazard> remote) {
    boolean assumed = remote.stream().allMatch(hazard -> hazard.verdict() == Verdict.PROVED);
    Hazard first = remote.get(0);
    String subject =
        "`"
            + first.expression()
            + "`"
            + (remote.size() == 1
                ? ""
                : " and " + TextReport.count(remote.size() - 1, "other expression"));
    Message message =
        start(
            assumed || model.accepted(),
            first.kind(),
            subject + " in " + model.name() + " may raise, but only on extreme values",
            first.location());
    if (assumed) {
      message.note("these bounds are assumed, and a run checks them");
    } else {
      message.help("require these bounds" + orFix("them"));
    }
    bounds(remote)
        .forEach((table, clauses) -> message.detail(table + ": " + String.join("; ", clauses)));
  }

  /** The model's merged needs, less those that only the messages before this one ask for. */
  private Map<String, List<String>> bounds(List<Hazard> remote) {
    Set<List<String>> shown = needs(Lists.filter(model.hazards(), hazard -> !hazard.remote()));
    shown.removeAll(needs(remote));
    Map<String, List<String>> bounds = new LinkedHashMap<>();
    model
        .needs()
        .forEach(
            (table, clauses) ->
                bounds.put(
                    table, Lists.filter(clauses, each -> !shown.contains(List.of(table, each)))));
    bounds.values().removeIf(List::isEmpty);
    return bounds;
  }

  private static Set<List<String>> needs(List<Hazard> hazards) {
    Set<List<String>> needs = new HashSet<>();
    for (Hazard hazard : hazards) {
      hazard.needs().forEach((table, all) -> all.forEach(each -> needs.add(List.of(table, each))));
    }
    return needs;
  }

  /** Only a project has a file to mend. */
  private String orFix(String what) {
    return folder.isEmpty() ? "" : ", or let `surety check --fix` write " + what;
  }

  private Message start(boolean letThrough, String code, String headline, Optional<Location> at) {
    Message message = new Message(letThrough ? "warning" : "error", code, headline, folder, at);
    messages.add(message);
    return message;
  }
}
