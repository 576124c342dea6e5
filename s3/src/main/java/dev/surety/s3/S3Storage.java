package dev.surety.s3;

import dev.surety.core.engine.RunException;
import dev.surety.core.store.Folder;
import dev.surety.core.store.RemoteStorage;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.s3a.S3AFileSystem;

/** S3, and the stores that speak its protocol. Its options are those of Hadoop's S3A. */
public final class S3Storage implements RemoteStorage {
  private static final Pattern LOCATION = Pattern.compile("(s3a?://[\\w.-]+)(?:/+([^?]*?))?/*");
  private static final String ENDPOINT = "fs.s3a.endpoint";
  private static final String REGION = "fs.s3a.endpoint.region";

  /** Hadoop's own list ends with the instance's metadata service, which no one has asked for. */
  private static final String PROVIDERS =
      String.join(
          ",",
          "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider",
          "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
          "com.amazonaws.auth.EnvironmentVariableCredentialsProvider",
          "com.amazonaws.auth.profile.ProfileCredentialsProvider");

  private final Map<String, String> environment;

  /** For {@link java.util.ServiceLoader}. */
  public S3Storage() {
    this(System.getenv());
  }

  S3Storage(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  @Override
  public boolean serves(String scheme) {
    return scheme.equals("s3") || scheme.equals("s3a");
  }

  @Override
  public Folder folder(String uri, Map<String, String> options) {
    Matcher location = LOCATION.matcher(uri);
    if (!location.matches()) {
      throw new RunException(
          RunException.Kind.BAD_INPUT,
          "an S3 location is s3://bucket/path, with no credentials or parameters: give those as"
              + " options");
    }
    return new S3Folder(
        new Bucket(URI.create(location.group(1)), hadoopSettings(options), environment),
        Objects.requireNonNullElse(location.group(2), ""));
  }

  @Override
  public Map<String, String> hadoopSettings(Map<String, String> options) {
    // Hadoop takes a blank provider or region as leave to ask the metadata service.
    Map<String, String> settings = new HashMap<>(options);
    settings.entrySet().removeIf(o -> !o.getKey().startsWith("fs.") || o.getValue().isBlank());
    variable("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
        .ifPresent(endpoint -> settings.putIfAbsent(ENDPOINT, endpoint));
    variable("AWS_REGION", "AWS_DEFAULT_REGION")
        .ifPresent(region -> settings.putIfAbsent(REGION, region));
    if (options.containsKey(REGION)) {
      settings.putIfAbsent(REGION, "us-east-1");
    }
    settings.putIfAbsent("fs.s3.impl", S3AFileSystem.class.getName());
    settings.putIfAbsent("fs.s3a.aws.credentials.provider", PROVIDERS);
    // A store of one's own seldom has a host name for each bucket.
    settings.putIfAbsent(
        "fs.s3a.path.style.access", Boolean.toString(settings.containsKey(ENDPOINT)));
    // Otherwise each write is followed by a request to delete, which some stores take badly.
    settings.putIfAbsent("fs.s3a.directory.marker.retention", "keep");
    // By default it takes many minutes to give up on a store that is down.
    settings.putIfAbsent("fs.s3a.attempts.maximum", "2");
    settings.putIfAbsent("fs.s3a.retry.limit", "2");
    return settings;
  }

  private Optional<String> variable(String... names) {
    return Stream.of(names)
        .map(name -> environment.getOrDefault(name, ""))
        .filter(value -> !value.isBlank())
        .findFirst();
  }
}
