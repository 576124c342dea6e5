package dev.surety.core.store;

import dev.surety.core.engine.RunException;
import java.util.Map;
import java.util.ServiceLoader;

/** Storage that a URI names, found by {@link ServiceLoader}. */
public interface RemoteStorage {
  /** The storage of a URI. If no module serves it, the error says which to add. */
  static RemoteStorage of(String uri) {
    String scheme = uri.substring(0, Math.max(0, uri.indexOf(':')));
    for (RemoteStorage storage : ServiceLoader.load(RemoteStorage.class)) {
      if (storage.serves(scheme)) {
        return storage;
      }
    }
    // The rest of the URI is left out, since it may hold a password.
    throw new RunException(
        RunException.Kind.UNSUPPORTED,
        scheme.matches("s3a?")
            ? scheme + ":// locations need dev.surety:surety-s3 on the class path"
            : scheme + ":// locations are not supported: give a local path or an s3:// location");
  }

  boolean serves(String scheme);

  /** The folder at a URI. Nothing is read yet. */
  Folder folder(String uri, Map<String, String> options);

  /** The settings with which Hadoop's {@code FileSystem} reaches it. They may hold credentials. */
  Map<String, String> hadoopSettings(Map<String, String> options);
}
