package dev.surety.internal.project;

import static java.util.Objects.requireNonNull;

import dev.surety.BadInputException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.internal.text.Snippet;
import dev.surety.internal.yaml.YamlNode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;

/** Reads the shapes that recur in a project file. A key that is absent reads as empty. */
final class Entries {
  private Entries() {}

  @Nullable
  static Snippet text(Map<String, YamlNode> fields, String key) {
    YamlNode node = fields.get(key);
    return node == null ? null : node.text(key);
  }

  /** The one of {@code keys} that is given, if any. */
  static Optional<String> oneOf(Map<String, YamlNode> fields, List<String> keys, String what) {
    List<String> given = Lists.filter(fields.keySet(), keys::contains);
    if (given.size() > 1) {
      throw new BadInputException(
          "bad_value",
          what + " has both " + given.get(0) + " and " + given.get(1),
          requireNonNull(fields.get(given.get(1))).location(),
          "keep one of them");
    }
    return given.stream().findFirst();
  }

  /** Entries whose keys are SQL names, and must therefore differ in more than case. */
  static List<YamlNode.Entry> named(@Nullable YamlNode node, String what) {
    List<YamlNode.Entry> entries = node == null ? List.of() : node.entries(what);
    Set<String> seen = new HashSet<>();
    for (YamlNode.Entry entry : entries) {
      Snippet key = entry.key();
      if (!seen.add(Names.fold(key.text()))) {
        throw key.error(
            "duplicate_key",
            key.text() + " stands twice in " + what,
            "names match without regard to case");
      }
    }
    return entries;
  }

  static Snippet name(YamlNode.Entry entry, String what) {
    if (entry.key().text().isEmpty() || entry.key().text().indexOf(0) >= 0) {
      throw entry.key().error("bad_value", "the name of " + what + " is empty or holds NUL", null);
    }
    return entry.key();
  }

  static List<Snippet> clauses(@Nullable YamlNode node, String what) {
    return node == null ? List.of() : Lists.map(node.items(what), item -> item.text("a clause"));
  }
}
