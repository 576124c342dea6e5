package dev.surety.core.smt;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;

/** A {@code z3} program, kept running. It ends when its input closes, as it does with the JVM. */
final class Z3Program implements Channel {
  private static final String END = "surety-end";

  private final Process process;
  private final Writer input;
  private final BufferedReader output;

  Z3Program(String command) throws IOException {
    process =
        new ProcessBuilder(command, "-in").redirectError(ProcessBuilder.Redirect.DISCARD).start();
    input = new OutputStreamWriter(process.getOutputStream(), StandardCharsets.US_ASCII);
    output =
        new BufferedReader(
            new InputStreamReader(process.getInputStream(), StandardCharsets.US_ASCII));
  }

  @Override
  public String send(String commands) throws IOException {
    input.write(commands + "\n(echo \"" + END + "\")\n");
    input.flush();
    StringBuilder reply = new StringBuilder();
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.equals(END)) {
        return reply.toString();
      }
      reply.append(line).append('\n');
    }
    throw new IOException("z3 ended early");
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
