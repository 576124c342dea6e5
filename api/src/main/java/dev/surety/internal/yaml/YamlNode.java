package dev.surety.internal.yaml;

import dev.surety.BadInputException;
import dev.surety.Location;
import dev.surety.core.plan.Lists;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Snippet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A node of a YAML file, read as the shape that the caller expects. Each reader takes {@code what},
 * the node's name in messages, and throws {@link BadInputException} for another shape.
 */
public final class YamlNode {
  private static final String QUOTE_COMMAS =
      "inside [ ] or { }, put quotes around a text that holds a comma";

  private final YamlDocument document;
  private final Node node;

  YamlNode(YamlDocument document, Node node) {
    this.document = document;
    this.node = node;
  }

  /** One key of a mapping, with its value. */
  public static final class Entry {
    private final Snippet key;
    private final YamlNode value;

    private Entry(Snippet key, YamlNode value) {
      this.key = key;
      this.value = value;
    }

    public Snippet key() {
      return key;
    }

    public YamlNode value() {
      return value;
    }
  }

  public Location location() {
    return document.file().locate(document.offset(node.getStartMark()));
  }

  /** Whether no value is written, or {@code null}. It reads as an empty mapping or list. */
  public boolean isNull() {
    return node instanceof ScalarNode && node.getTag().equals(Tag.NULL);
  }

  public boolean isMapping() {
    return node instanceof MappingNode;
  }

  public boolean isList() {
    return node instanceof SequenceNode;
  }

  /** Whether it is a scalar without quotes, which may therefore stand for a number or the like. */
  public boolean isPlain() {
    return node instanceof ScalarNode
        && ((ScalarNode) node).isPlain()
        && !document.file().text().startsWith("!!str", document.offset(node.getStartMark()));
  }

  /** A scalar as written, so that {@code no} and {@code 007} stay text. */
  public Snippet scalar(String what) {
    if (!(node instanceof ScalarNode)) {
      throw expected(what, "text", isMapping() ? "put quotes around text that holds \": \"" : null);
    }
    if (node.getTag().isSecondary()) {
      throw expected(what, "text", "put quotes around text that starts with !");
    }
    ScalarNode scalar = (ScalarNode) node;
    return new Snippet(scalar.getValue(), new ScalarOffsets(document, scalar));
  }

  /** A scalar that is neither null nor blank. */
  public Snippet text(String what) {
    Snippet text = scalar(what);
    if (isNull() || text.text().isBlank()) {
      throw new BadInputException("bad_value", what + " is empty", location(), null);
    }
    if (isPlain() && text.text().lastIndexOf('(') > text.text().lastIndexOf(')') && endsAtComma()) {
      throw text.error(
          "bad_value", "YAML ends " + what + " at the comma after " + text.text(), QUOTE_COMMAS);
    }
    return text;
  }

  private boolean endsAtComma() {
    return document.file().text().startsWith(",", document.offset(node.getEndMark()));
  }

  /** One of a few words. */
  public String choice(String what, Collection<String> choices) {
    Snippet word = text(what);
    if (!choices.contains(word.text())) {
      throw word.error(
          "bad_value",
          what + " cannot be " + word.text(),
          Diagnostics.didYouMean(word.text(), choices));
    }
    return word.text();
  }

  public List<YamlNode> items(String what) {
    if (isNull()) {
      return List.of();
    }
    if (!isList()) {
      throw expected(what, "a list", "write each item on a line that starts with \"- \"");
    }
    return Lists.map(((SequenceNode) node).getValue(), item -> new YamlNode(document, item));
  }

  /** The entries of a mapping, with those that {@code <<} merges into it. */
  public List<Entry> entries(String what) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    collect(what, entries, Collections.newSetFromMap(new IdentityHashMap<>()));
    return List.copyOf(entries.values());
  }

  private void collect(String what, Map<String, Entry> entries, Set<Node> merged) {
    if (isNull() || !merged.add(node)) {
      return;
    }
    if (!isMapping()) {
      throw expected(what, "a mapping", "write each entry as \"name: value\"");
    }
    Set<String> own = new HashSet<>();
    List<YamlNode> bases = new ArrayList<>();
    for (NodeTuple tuple : ((MappingNode) node).getValue()) {
      Snippet key = new YamlNode(document, tuple.getKeyNode()).scalar("a key of " + what);
      YamlNode value = new YamlNode(document, tuple.getValueNode());
      if (!own.add(key.text())) {
        throw key.error("duplicate_key", key.text() + " stands twice in " + what, null);
      }
      if (tuple.getKeyNode().getTag().equals(Tag.MERGE)) {
        bases.addAll(value.isList() ? value.items(what) : List.of(value));
      } else {
        entries.putIfAbsent(key.text(), new Entry(key, value));
      }
    }
    bases.forEach(base -> base.collect(what, entries, merged));
  }

  /** A mapping whose keys are all among {@code known}. */
  public Map<String, YamlNode> fields(String what, Collection<String> known) {
    Map<String, YamlNode> fields = new LinkedHashMap<>();
    for (Entry entry : entries(what)) {
      String key = entry.key().text();
      if (!known.contains(key)) {
        boolean cutOff =
            entry.value().isNull() && ((MappingNode) node).getFlowStyle() == FlowStyle.FLOW;
        throw entry
            .key()
            .error(
                "unknown_key",
                "unknown key " + key + " in " + what,
                cutOff ? QUOTE_COMMAS : Diagnostics.didYouMean(key, known));
      }
      fields.put(key, entry.value());
    }
    return fields;
  }

  private BadInputException expected(String what, String shape, @Nullable String help) {
    return new BadInputException("bad_value", what + " must be " + shape, location(), help);
  }

  YamlDocument document() {
    return document;
  }

  Node node() {
    return node;
  }
}
