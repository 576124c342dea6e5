package dev.surety.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.servlet.ServletException;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.gaul.s3proxy.AuthenticationType;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.shaded.org.eclipse.jetty.server.Request;
import org.gaul.shaded.org.eclipse.jetty.server.Server;
import org.gaul.shaded.org.eclipse.jetty.server.handler.HandlerWrapper;
import org.jclouds.ContextBuilder;
import org.jclouds.blobstore.BlobStore;
import org.jclouds.blobstore.BlobStoreContext;
import org.jclouds.blobstore.domain.StorageMetadata;
import org.jclouds.blobstore.options.ListContainerOptions;

/**
 * An S3 server on the loopback address. S3Proxy ignores {@code If-None-Match}, and so does the
 * bucket {@code lax}. For the bucket {@code strict}, a handler in front of it honours that header.
 */
final class LocalS3 implements AutoCloseable {
  static final String KEY = "test-identity";
  static final String SECRET = "test-secret";

  /** Set it, and the next commit is stored but answered with an error. */
  final AtomicBoolean loseAnswer = new AtomicBoolean();

  private final BlobStore blobs =
      ContextBuilder.newBuilder("transient")
          .credentials(KEY, SECRET)
          .build(BlobStoreContext.class)
          .getBlobStore();
  private final S3Proxy proxy =
      S3Proxy.builder()
          .blobStore(blobs)
          .endpoint(URI.create("http://127.0.0.1:0"))
          .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, KEY, SECRET)
          .ignoreUnknownHeaders(true)
          .build();

  LocalS3() {
    blobs.createContainerInLocation(null, "lax");
    blobs.createContainerInLocation(null, "strict");
    try {
      Field field = S3Proxy.class.getDeclaredField("server");
      field.setAccessible(true);
      ((Server) field.get(proxy)).insertHandler(new ConditionalPuts());
      proxy.start();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** They pin the endpoint and the provider, so that no other host is ever asked. */
  Map<String, String> options(String secret) {
    return Map.of(
        "fs.s3a.endpoint",
        "http://127.0.0.1:" + proxy.getPort(),
        "fs.s3a.endpoint.region",
        "us-east-1",
        "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.path.style.access",
        "true",
        "fs.s3a.access.key",
        KEY,
        "fs.s3a.secret.key",
        secret);
  }

  /** The objects under a prefix, with their content as text. Markers of folders are left out. */
  Map<String, String> objects(String bucket, String prefix) throws IOException {
    Map<String, String> objects = new TreeMap<>();
    for (StorageMetadata each : blobs.list(bucket, new ListContainerOptions().recursive())) {
      String name = each.getName();
      if (name.startsWith(prefix) && !name.endsWith("/")) {
        try (InputStream content = blobs.getBlob(bucket, name).getPayload().openStream()) {
          objects.put(name, new String(content.readAllBytes(), UTF_8));
        }
      }
    }
    return objects;
  }

  void upload(Path folder, String bucket, String prefix) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).collect(Collectors.toList())) {
        String name = prefix + "/" + folder.relativize(file);
        blobs.putBlob(bucket, blobs.blobBuilder(name).payload(Files.readAllBytes(file)).build());
      }
    }
  }

  @Override
  public void close() throws Exception {
    proxy.stop();
  }

  private final class ConditionalPuts extends HandlerWrapper {
    @Override
    public void handle(
        String target, Request base, HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException {
      if (!target.startsWith("/strict/") || !"*".equals(request.getHeader("If-None-Match"))) {
        super.handle(target, base, request, response);
        return;
      }
      synchronized (this) {
        if (blobs.blobExists("strict", target.substring("/strict/".length()))) {
          request.getInputStream().readAllBytes();
          response.setStatus(HttpServletResponse.SC_PRECONDITION_FAILED);
          base.setHandled(true);
          return;
        }
        super.handle(target, base, request, response);
        if (target.endsWith(".json") && loseAnswer.getAndSet(false)) {
          response.setStatus(HttpServletResponse.SC_INTERNAL_SERVER_ERROR);
        }
      }
    }
  }
}
