package dev.surety.internal.report;

import dev.surety.Counterexample;
import dev.surety.Diagnostic;
import dev.surety.Location;
import dev.surety.Rows;
import dev.surety.internal.text.Escapes;
import dev.surety.internal.yaml.YamlScalars;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One diagnostic as text: a headline, the quoted line with a pointer, and what to do. */
final class Message {
  private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\p{N}_$]+|[-+*/%<>=!|:^~&]+");

  private final StringBuilder text = new StringBuilder();
  private final String margin;

  /** Starts a message about a place in the project in {@code folder}. */
  Message(String level, String code, String headline, String folder, Optional<Location> location) {
    line(level + "[" + code + "]: " + headline);
    margin = " ".repeat(location.map(at -> String.valueOf(at.line()).length()).orElse(1));
    location.ifPresent(at -> quote(folder, at));
  }

  static Message of(String level, String folder, Diagnostic diagnostic) {
    Message message =
        new Message(level, diagnostic.code(), diagnostic.message(), folder, diagnostic.location());
    diagnostic.help().ifPresent(message::help);
    return message;
  }

  private void quote(String folder, Location at) {
    line(
        margin
            + "--> "
            + (at.file().startsWith("<")
                ? at.file()
                : Path.of(folder).resolve(at.file()).normalize())
            + ":"
            + at.line()
            + ":"
            + at.column());
    if (at.before().isEmpty() && at.after().isEmpty()) {
      return;
    }
    String before = Escapes.visible(at.before().replace("\t", "    "));
    Matcher token = TOKEN.matcher(at.after());
    int marks = token.lookingAt() ? TextTable.width(token.group()) : 1;
    line(margin + " |");
    line((at.line() + " | " + before + at.after().replace("\t", "    ")).stripTrailing());
    line(margin + " | " + " ".repeat(TextTable.width(before)) + "^".repeat(marks));
  }

  void note(String note) {
    line(margin + " = note: " + note);
  }

  void help(String help) {
    line(margin + " = help: " + help);
  }

  /** A line that belongs to the note or help before it. */
  void detail(String detail) {
    line(margin + "     " + detail);
  }

  /** Clauses by table, laid out as they are written under {@code requires}. */
  void clauses(Map<String, List<String>> byTable) {
    byTable.forEach(
        (table, clauses) -> {
          detail(YamlScalars.block(table) + ":");
          clauses.forEach(clause -> detail("  - " + YamlScalars.block(clause)));
        });
  }

  void counterexample(String outcome, Counterexample example) {
    boolean empty = example.inputs().values().stream().allMatch(rows -> rows.cells().isEmpty());
    note(outcome + (empty ? " when every source is empty" : " on these rows"));
    example.inputs().forEach((name, rows) -> table(name, rows, Set.of()));
    example.output().ifPresent(rows -> table("output", rows, example.offending()));
    example.otherOutput().ifPresent(rows -> table("other output", rows, Set.of()));
  }

  void table(String title, Rows rows, Set<Integer> marked) {
    detail(title + ":");
    TextTable.of(rows, marked).forEach(row -> detail("  " + row));
  }

  private void line(String line) {
    text.append(Escapes.visible(line)).append('\n');
  }

  /** The message, and an empty line. */
  @Override
  public String toString() {
    return text + "\n";
  }
}
