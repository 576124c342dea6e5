package dev.surety.core.refute;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an {@link Inquiry} found in one world. */
final class Answer {
  private static final List<Inquiry.Label> LABELS = List.of(Inquiry.Label.values());

  private final World world;
  private final boolean raised;
  private final Map<Inquiry.Label, List<List<Optional<String>>>> rows =
      new EnumMap<>(Inquiry.Label.class);

  /** For the rows of an inquiry's plan. */
  Answer(World world, boolean raised, List<List<Optional<String>>> labelled) {
    this.world = world;
    this.raised = raised;
    for (List<Optional<String>> row : labelled) {
      Inquiry.Label label = LABELS.get(Integer.parseInt(row.get(0).orElseThrow()));
      rows.computeIfAbsent(label, key -> new ArrayList<>()).add(row.subList(1, row.size()));
    }
  }

  World world() {
    return world;
  }

  /** Whether the plan raised, in which case its rows mean nothing. */
  boolean raised() {
    return raised;
  }

  boolean isAdmitted() {
    return !has(Inquiry.Label.BREACH);
  }

  boolean has(Inquiry.Label label) {
    return rows.containsKey(label);
  }

  List<List<Optional<String>>> rows(Inquiry.Label label) {
    return rows.getOrDefault(label, List.of());
  }
}
