package dev.surety.internal.yaml;

import dev.surety.BadInputException;
import dev.surety.Location;
import dev.surety.internal.text.TextFile;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/** Parses a YAML file into nodes that know their places. No object is ever constructed from it. */
public final class YamlDocument {
  private static final int MAX_DEPTH = 64;

  private static final Pattern QUOTED_START = Pattern.compile("[-:] +\"[^\"]*\"[^\",]*$");

  static {
    // JSON and YAML 1.2 have this escape, but SnakeYAML does not.
    ScannerImpl.ESCAPE_REPLACEMENTS.putIfAbsent('/', "/");
  }

  private final TextFile file;
  private final boolean onlyBasicPlane;

  private YamlDocument(TextFile file) {
    this.file = file;
    this.onlyBasicPlane =
        file.text().codePointCount(0, file.text().length()) == file.text().length();
  }

  /**
   * The root of the file.
   *
   * @throws BadInputException if the file is empty or is not YAML
   */
  public static YamlNode parse(TextFile file) {
    YamlDocument document = new YamlDocument(file);
    Node root = document.compose();
    if (root == null) {
      throw empty(file);
    }
    return new YamlNode(document, root);
  }

  /** The error for a file that says nothing. */
  public static BadInputException empty(TextFile file) {
    return file.snippet().error("empty_file", file.name() + " is empty", null);
  }

  @Nullable
  private Node compose() {
    LoaderOptions options = new LoaderOptions();
    // Aliases are never expanded, so their number costs nothing.
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    try {
      return new ShallowComposer(options).getSingleNode();
    } catch (MarkedYAMLException e) {
      String context = e.getContext() == null ? "" : e.getContext() + ", ";
      throw broken(context + e.getProblem(), offset(e.getProblemMark()));
    } catch (ReaderException e) {
      throw broken(
          String.format("the character U+%04X is not allowed", e.getCodePoint()),
          file.text().indexOf(e.getCodePoint()));
    } catch (YAMLException | IllegalArgumentException e) {
      throw broken(String.valueOf(e.getMessage()), 0);
    }
  }

  /** YAML allows tabs between the tokens of JSON, but SnakeYAML does not. */
  private String readableText() {
    return isJson() ? file.text().replace('\t', ' ') : file.text();
  }

  private boolean isJson() {
    return file.text().stripLeading().startsWith("{");
  }

  private BadInputException broken(String problem, int offset) {
    Location at = file.locate(offset);
    String help =
        QUOTED_START.matcher(at.before()).find() && !isJson()
            ? "put single quotes around a text that starts with a quoted name"
            : null;
    return new BadInputException("bad_yaml", "broken YAML: " + problem, at, help);
  }

  TextFile file() {
    return file;
  }

  /** A mark counts code points, and an offset chars. */
  int offset(Mark mark) {
    return onlyBasicPlane ? mark.getIndex() : file.text().offsetByCodePoints(0, mark.getIndex());
  }

  /** Refuses deep nesting before it exhausts the stack. */
  private final class ShallowComposer extends Composer {
    private int depth;

    ShallowComposer(LoaderOptions options) {
      super(new ParserImpl(new StreamReader(readableText())), new Resolver(), options);
    }

    @Override
    protected Node composeSequenceNode(String anchor) {
      return nested(() -> super.composeSequenceNode(anchor));
    }

    @Override
    protected Node composeMappingNode(String anchor) {
      return nested(() -> super.composeMappingNode(anchor));
    }

    private Node nested(Supplier<Node> compose) {
      if (++depth > MAX_DEPTH) {
        throw broken(
            "more than " + MAX_DEPTH + " levels of nesting",
            offset(parser.peekEvent().getStartMark()));
      }
      Node node = compose.get();
      depth--;
      return node;
    }
  }
}
