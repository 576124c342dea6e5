package dev.surety.s3;

import com.amazonaws.AmazonClientException;
import dev.surety.core.plan.Lists;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.s3a.S3AFileSystem;

/** A bucket as one set of options reaches it. No failure that leaves here holds a credential. */
final class Bucket {
  private static final Pattern SECRET = Pattern.compile("(?i)secret|password|token|[._]key");
  private static final Pattern USER_IN_URI = Pattern.compile("(?<=://)[^/\\s]*@");
  private static final String HIDDEN = "***";

  /** Hadoop's own cache would give one table the credentials of another in the same bucket. */
  private static final Map<List<Object>, S3AFileSystem> OPEN = new HashMap<>();

  private final URI uri;
  private final Map<String, String> settings;
  private final List<String> secrets = new ArrayList<>();

  Bucket(URI uri, Map<String, String> settings, Map<String, String> environment) {
    this.uri = uri;
    this.settings = Map.copyOf(settings);
    for (Map.Entry<String, String> each :
        Lists.concat(settings.entrySet(), environment.entrySet())) {
      boolean ours = each.getKey().startsWith("fs.") || each.getKey().startsWith("AWS_");
      if (ours && SECRET.matcher(each.getKey()).find() && !each.getValue().isBlank()) {
        secrets.add(each.getValue());
      }
    }
    secrets.sort(Comparator.comparingInt(String::length).reversed());
  }

  /** What is asked of the store. */
  interface Request<T> {
    T send(S3AFileSystem files) throws IOException;
  }

  URI uri() {
    return uri;
  }

  <T> T ask(Request<T> request) throws IOException {
    try {
      return request.send(open());
    } catch (IOException | AmazonClientException | IllegalArgumentException e) {
      String message = USER_IN_URI.matcher(String.valueOf(e.getMessage())).replaceAll(HIDDEN + "@");
      for (String secret : secrets) {
        message = message.replace(secret, HIDDEN);
      }
      // The cause is left out, since its own message is not cleaned.
      throw new IOException(message);
    }
  }

  private S3AFileSystem open() throws IOException {
    synchronized (OPEN) {
      S3AFileSystem files = OPEN.get(List.of(uri, settings));
      if (files == null) {
        Configuration configuration = new Configuration();
        settings.forEach(configuration::set);
        files = new S3AFileSystem();
        files.initialize(uri, configuration);
        OPEN.put(List.of(uri, settings), files);
      }
      return files;
    }
  }
}
