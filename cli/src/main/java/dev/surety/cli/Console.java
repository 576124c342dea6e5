package dev.surety.cli;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import javax.annotation.Nullable;

/** The command's two streams, in UTF-8: one for results and one for everything else. */
final class Console {
  private static final int BUFFER_CHARS = 1 << 16;

  private final Writer results;
  private final PrintWriter log;
  @Nullable private IOException failure;

  Console(OutputStream out, OutputStream err) {
    this.results =
        new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8), BUFFER_CHARS);
    this.log = new PrintWriter(err, true, StandardCharsets.UTF_8);
  }

  /** Prints a result. Once that has failed, it prints nothing more. */
  void print(CharSequence text) {
    try {
      if (isOpen()) {
        results.append(text);
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  void flush() {
    try {
      if (isOpen()) {
        results.flush();
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  /** Whether results still reach a reader. */
  boolean isOpen() {
    return failure == null;
  }

  /** Logs a line, from any thread. */
  void note(String line) {
    log.println(line);
  }

  /** Logs whole lines, after the results so far. */
  void log(String lines) {
    if (!lines.isEmpty()) {
      flush();
      log.println(lines.stripTrailing());
    }
  }

  /**
   * The exit code for the output: a reader may stop early, as {@code head} does; a disk may not.
   */
  int finish() {
    flush();
    if (failure == null || "Broken pipe".equals(failure.getMessage())) {
      return Exit.DONE;
    }
    log("error: cannot write the results: " + failure.getMessage());
    return Exit.BAD_INPUT;
  }
}
