package dev.surety.internal.yaml;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.internal.text.TextFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Adds items to lists in a YAML file by inserting text, in the style of the place. All else, such
 * as comments, quotes and line endings, stays as it is. Keys match as SQL names do.
 */
public final class YamlEditor {
  private final YamlNode root;
  private final YamlDocument document;
  private final String text;
  private final String newline;
  private final Map<Node, Map<String, YamlNode>> keys = new IdentityHashMap<>();

  public YamlEditor(TextFile file) {
    this.root = YamlDocument.parse(file);
    this.document = root.document();
    this.text = file.text();
    this.newline = text.contains("\r\n") ? "\r\n" : "\n";
  }

  /** Replaces the text from {@code start} up to {@code end}. */
  private static final class Edit {
    final int start;
    final int end;
    final String text;

    Edit(int start, int end, String text) {
      this.start = start;
      this.end = end;
      this.text = text;
    }
  }

  /** Whether something stands at a path of keys. */
  public boolean has(List<String> path) {
    return walk(path).size() > path.size();
  }

  /** The items of the list at a path; none if there is none. */
  public List<String> items(List<String> path) {
    return has(path)
        ? Lists.map(
            walk(path).get(path.size()).items("a list"), item -> item.scalar("an item").text())
        : List.of();
  }

  /** Whether an anchor shares a node on this path, so that an edit would show elsewhere too. */
  public boolean isShared(List<String> path) {
    List<YamlNode> nodes = walk(path);
    for (int i = 1; i < nodes.size(); i++) {
      Node node = nodes.get(i).node();
      if (node.getAnchor() != null
          || (nodes.get(i - 1).isMapping() && !owns(nodes.get(i - 1), node))) {
        return true;
      }
    }
    return false;
  }

  private static boolean owns(YamlNode mapping, Node value) {
    List<NodeTuple> tuples = ((MappingNode) mapping.node()).getValue();
    return tuples.stream().noneMatch(tuple -> tuple.getKeyNode().getTag().equals(Tag.MERGE))
        || tuples.stream().anyMatch(tuple -> tuple.getValueNode() == value);
  }

  /** The root, and the nodes on a path as far as they exist. */
  private List<YamlNode> walk(List<String> path) {
    List<YamlNode> nodes = new ArrayList<>(List.of(root));
    for (String key : path) {
      YamlNode child = child(nodes.get(nodes.size() - 1), key);
      if (child == null) {
        break;
      }
      nodes.add(child);
    }
    return nodes;
  }

  @Nullable
  private YamlNode child(YamlNode mapping, String key) {
    return keys.computeIfAbsent(
            mapping.node(),
            unused -> {
              Map<String, YamlNode> byKey = new HashMap<>();
              mapping
                  .entries("a mapping")
                  .forEach(entry -> byKey.put(Names.fold(entry.key().text()), entry.value()));
              return byKey;
            })
        .get(Names.fold(key));
  }

  /** The file with the additions, making keys as needed. No path may be {@link #isShared}. */
  public TextFile with(Additions additions) {
    List<Edit> edits = new ArrayList<>();
    extend(root, additions, edits);
    // The sort is stable, so at one place the inner collection's text comes first.
    edits.sort(Comparator.comparingInt(edit -> edit.start));
    StringBuilder edited = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      edited.append(text, copied, edit.start).append(edit.text);
      copied = edit.end;
    }
    return document.file().withText(edited.append(text, copied, text.length()).toString());
  }

  private void extend(YamlNode collection, Additions additions, List<Edit> edits) {
    Node node = collection.node();
    Additions rest = new Additions();
    rest.items().addAll(additions.items());
    additions
        .children()
        .forEach(
            (key, inner) -> {
              YamlNode child = child(collection, key);
              if (child == null) {
                rest.children().put(key, inner);
              } else if (child.isNull()) {
                fill(node, child.node(), inner, edits);
              } else {
                extend(child, inner, edits);
              }
            });
    if (!rest.items().isEmpty() || !rest.children().isEmpty()) {
      edits.add(isFlow(node) ? appendInFlow(node, rest) : linesAfter(node, indent(node), rest));
    }
  }

  /** Gives a value to a key that has none. */
  private void fill(Node mapping, Node empty, Additions value, List<Edit> edits) {
    int start = start(empty);
    if (isFlow(mapping)) {
      edits.add(new Edit(start, end(empty), (start == end(empty) ? " " : "") + value.flow()));
    } else {
      edits.add(new Edit(skipBlanksBack(start), end(empty), ""));
      edits.add(linesAfter(empty, indent(mapping) + 2, value));
    }
  }

  private Edit linesAfter(Node node, int indent, Additions additions) {
    int at = contentEnd(node);
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      at++;
    }
    String lineBreak = newline + " ".repeat(indent);
    return new Edit(at, at, lineBreak + String.join(lineBreak, additions.block()));
  }

  private Edit appendInFlow(Node collection, Additions additions) {
    List<Node> members = members(collection);
    if (members.isEmpty()) {
      int at = end(collection) - 1;
      return new Edit(at, at, String.join(", ", additions.flowMembers()));
    }
    Mark first = members.get(0).getStartMark();
    String comma =
        first.getLine() > collection.getStartMark().getLine()
            ? ","
                + newline
                + text.substring(start(members.get(0)) - first.getColumn(), start(members.get(0)))
            : ", ";
    int at = members.stream().mapToInt(this::end).max().orElseThrow();
    // An alias has the marks of its anchor, so the last member's end may lie elsewhere.
    int close = skipBlanksBack(end(collection) - 1);
    boolean endsInAlias = members.get(members.size() - 1).getAnchor() != null;
    at = endsInAlias ? close - (text.charAt(close - 1) == ',' ? 1 : 0) : at;
    return new Edit(at, at, comma + String.join(comma, additions.flowMembers()));
  }

  /** The column of a block mapping's keys, or of a block list's dashes. */
  private static int indent(Node collection) {
    return collection.getStartMark().getColumn();
  }

  /** A block's own end mark lies past the comments that follow it, which are not its own. */
  private int contentEnd(Node node) {
    if (node instanceof ScalarNode || isFlow(node)) {
      return skipBlanksBack(end(node));
    }
    int end = start(node);
    for (Node member : members(node)) {
      // A member that starts before what has been seen is an alias.
      end = start(member) < end ? end : contentEnd(member);
    }
    return end;
  }

  private int skipBlanksBack(int from) {
    int at = from;
    while (at > 0 && Character.isWhitespace(text.charAt(at - 1))) {
      at--;
    }
    return at;
  }

  private static List<Node> members(Node collection) {
    return collection instanceof SequenceNode
        ? ((SequenceNode) collection).getValue()
        : Lists.flatMap(
            ((MappingNode) collection).getValue(),
            tuple -> List.of(tuple.getKeyNode(), tuple.getValueNode()));
  }

  private static boolean isFlow(Node collection) {
    return ((CollectionNode<?>) collection).getFlowStyle() == FlowStyle.FLOW;
  }

  private int start(Node node) {
    return document.offset(node.getStartMark());
  }

  private int end(Node node) {
    return document.offset(node.getEndMark());
  }
}
