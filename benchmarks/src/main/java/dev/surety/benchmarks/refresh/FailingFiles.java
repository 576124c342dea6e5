package dev.surety.benchmarks.refresh;

import java.io.FilePermission;
import java.io.IOException;
import java.nio.file.Path;
import java.security.Permission;

/**
 * Makes one access to a file in some folder fail, or all from that one on. The JVM asks its
 * security manager before each, so this reaches into the formats' libraries with no hook in the
 * product.
 */
@SuppressWarnings("removal")
final class FailingFiles extends SecurityManager {
  private final String folder;
  private int remaining = -1;
  private boolean lasting;
  private boolean failed;

  private FailingFiles(Path folder) {
    this.folder = folder.toString();
  }

  static FailingFiles install(Path folder) {
    FailingFiles files = new FailingFiles(folder);
    System.setSecurityManager(files);
    return files;
  }

  /**
   * Lets {@code allowed} accesses pass, and fails the next; and if {@code forGood}, all after it.
   */
  synchronized void arm(int allowed, boolean forGood) {
    remaining = allowed;
    lasting = forGood;
    failed = false;
  }

  /** Lets every access pass again, and says whether one failed. */
  synchronized boolean disarm() {
    boolean any = failed;
    remaining = -1;
    failed = false;
    return any;
  }

  @Override
  public void checkPermission(Permission permission) {
    if (permission instanceof FilePermission
        && permission.getName().startsWith(folder)
        && isDue()) {
      FailingFiles.<RuntimeException>raise(new IOException("Input/output error (injected)"));
    }
  }

  @Override
  public void checkPermission(Permission permission, Object context) {
    checkPermission(permission);
  }

  private synchronized boolean isDue() {
    boolean due = (failed && lasting) || remaining-- == 0;
    failed |= due;
    return due;
  }

  @SuppressWarnings("unchecked")
  private static <E extends Exception> void raise(Exception checked) throws E {
    throw (E) checked;
  }
}
