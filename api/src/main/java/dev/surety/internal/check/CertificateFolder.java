package dev.surety.internal.check;

import dev.surety.core.prove.Certificates;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Escapes;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Writes each proof of a model to {@code MODEL-N.smt2}. */
final class CertificateFolder implements Certificates {
  private static final String UNSCRIPTED = "unscripted.txt";

  private final Path folder;
  private final Map<String, Integer> written = new ConcurrentHashMap<>();

  /**
   * Makes the folder, and removes from it the earlier proofs of {@code models}, which may be stale.
   */
  CertificateFolder(Path folder, List<String> models) {
    this.folder = folder;
    try {
      Files.createDirectories(folder);
      for (String model : models) {
        Files.deleteIfExists(file(model, UNSCRIPTED));
        int number = 1;
        while (Files.deleteIfExists(file(model, number + ".smt2"))) {
          number++;
        }
      }
    } catch (IOException e) {
      throw Diagnostics.fileError("write to", folder.toString(), e, null);
    }
  }

  @Override
  public void accept(String model, String claim, String script) {
    append(
        file(model, written.merge(model, 1, Integer::sum) + ".smt2"),
        "; " + Escapes.visible(model + ": " + claim) + "\n" + script);
  }

  @Override
  public void unscripted(String model, String claim) {
    append(file(model, UNSCRIPTED), Escapes.visible(claim) + "\n");
  }

  private static void append(Path file, String text) {
    try {
      Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw Diagnostics.fileError("write", file.toString(), e, null);
    }
  }

  private Path file(String model, String suffix) {
    return folder.resolve(URLEncoder.encode(model, StandardCharsets.UTF_8) + "-" + suffix);
  }
}
