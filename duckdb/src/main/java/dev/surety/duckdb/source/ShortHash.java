package dev.surety.duckdb.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** Hashes for versions. Sinks store them, so a change here costs each a recompute. */
public final class ShortHash {
  private ShortHash() {}

  /** The first {@code length} characters, of six bits each, of a text's SHA-256. */
  public static String of(String text, int length) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return Base64.getUrlEncoder().encodeToString(digest).substring(0, length);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}
