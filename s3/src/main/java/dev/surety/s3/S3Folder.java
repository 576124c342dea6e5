package dev.surety.s3;

import com.amazonaws.services.s3.model.PutObjectRequest;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.store.Folder;
import dev.surety.core.store.LocalFolder;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.s3a.AWSServiceIOException;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.WriteOperationHelper;

/** The objects under a prefix. Nothing is written unless the store honours a conditional put. */
final class S3Folder implements Folder {
  private static final int PRECONDITION_FAILED = 412;
  private static final int NOT_IMPLEMENTED = 501;

  private final Bucket bucket;
  private final String prefix;
  private volatile boolean provedAtomic;

  S3Folder(Bucket bucket, String path) {
    this.bucket = bucket;
    this.prefix = path.isEmpty() ? "" : path + "/";
  }

  @Override
  public String label() {
    return (bucket.uri() + "/" + prefix).replaceFirst("/$", "");
  }

  @Override
  public Optional<String> nameOf(URI absolute) {
    boolean here =
        String.valueOf(absolute.getScheme()).matches("s3[an]?")
            && bucket.uri().getAuthority().equals(absolute.getAuthority());
    if (!here) {
      return Optional.empty();
    }
    String path = absolute.getPath();
    return Optional.of(path.startsWith("/" + prefix) ? path.substring(prefix.length() + 1) : path);
  }

  private org.apache.hadoop.fs.Path path(String name) {
    return new org.apache.hadoop.fs.Path(
        bucket.uri().getScheme(),
        bucket.uri().getAuthority(),
        name.startsWith("/") ? name : "/" + prefix + name);
  }

  /** Empty if what it asks about does not exist. A bucket that does not is an error. */
  private <T> Optional<T> find(Bucket.Request<T> request) throws IOException {
    return bucket.ask(
        files -> {
          try {
            return Optional.of(request.send(files));
          } catch (FileNotFoundException e) {
            return Optional.empty();
          }
        });
  }

  @Override
  public List<String> list(String folder) throws IOException {
    return Lists.map(
        find(files -> List.of(files.listStatus(path(folder)))).orElse(List.of()),
        (FileStatus entry) -> entry.getPath().getName() + (entry.isDirectory() ? "/" : ""));
  }

  @Override
  public Optional<byte[]> read(String name) throws IOException {
    return find(
        files -> {
          try (InputStream content = files.open(path(name))) {
            return content.readAllBytes();
          }
        });
  }

  @Override
  public Optional<Instant> modified(String name) throws IOException {
    return find(
        files -> Instant.ofEpochMilli(files.getFileStatus(path(name)).getModificationTime()));
  }

  @Override
  public Path fetch(String name, Path scratch) throws IOException {
    Path copy = Files.createDirectories(scratch).resolve(UUID.randomUUID() + ".parquet");
    return bucket.ask(
        files -> {
          try (InputStream content = files.open(path(name))) {
            Files.copy(content, copy);
            return copy;
          }
        });
  }

  @Override
  public boolean create(String name, byte[] content) throws IOException {
    requireAtomic();
    try {
      return bucket.ask(files -> putIfAbsent(files, name, content));
    } catch (IOException e) {
      throw new UndecidedException(String.valueOf(e.getMessage()), e);
    }
  }

  private boolean putIfAbsent(S3AFileSystem files, String name, byte[] content) throws IOException {
    WriteOperationHelper writer = files.getWriteOperationHelper();
    PutObjectRequest request =
        writer.createPutObjectRequest(
            prefix + name, new ByteArrayInputStream(content), content.length, null);
    request.putCustomRequestHeader("If-None-Match", "*");
    try {
      writer.putObject(request);
      return true;
    } catch (AWSServiceIOException e) {
      if (e.getStatusCode() == PRECONDITION_FAILED) {
        return false;
      }
      if (e.getStatusCode() == NOT_IMPLEMENTED) {
        throw notAtomic();
      }
      throw e;
    }
  }

  /** Some stores ignore the condition, and say that they wrote what was asked. */
  private void requireAtomic() throws IOException {
    if (provedAtomic) {
      return;
    }
    String probe = LocalFolder.unfinishedName();
    boolean honoured =
        bucket.ask(
            files ->
                putIfAbsent(files, probe, new byte[1]) && !putIfAbsent(files, probe, new byte[1]));
    delete(probe);
    if (!honoured) {
      throw notAtomic();
    }
    provedAtomic = true;
  }

  private RunException notAtomic() {
    return new RunException(
        RunException.Kind.UNSUPPORTED,
        label()
            + " cannot be written, since two writers could overwrite each other's commits: it needs"
            + " a store that honours conditional puts (If-None-Match), or an Iceberg sink with a"
            + " catalog");
  }

  @Override
  public void write(String name, byte[] content) throws IOException {
    upload(new ByteArrayInputStream(content), name);
  }

  @Override
  public void move(Path file, String name) throws IOException {
    try (InputStream content = Files.newInputStream(file)) {
      upload(content, name);
    }
    Files.delete(file);
  }

  private void upload(InputStream content, String name) throws IOException {
    requireAtomic();
    bucket.ask(
        files -> {
          FSDataOutputStream object = files.create(path(name), true);
          try {
            content.transferTo(object);
          } catch (IOException e) {
            // To close it would publish the part that was written.
            object.abort();
            throw e;
          }
          object.close();
          return true;
        });
  }

  @Override
  public void delete(String name) throws IOException {
    bucket.ask(files -> files.delete(path(name), false));
  }
}
