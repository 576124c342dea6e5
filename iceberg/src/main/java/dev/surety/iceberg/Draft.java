package dev.surety.iceberg;

import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/**
 * A table that exists only in memory, on which the library's operations write their manifests. So
 * they never see a newer version, and have nothing to try again on.
 */
final class Draft implements TableOperations {
  private final FileIO io;
  private final String folder;
  private TableMetadata current;

  Draft(TableMetadata start, FileIO io, String folder) {
    this.current = start;
    this.io = io;
    this.folder = folder;
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public TableMetadata refresh() {
    return current;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata next) {
    current = next;
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public String metadataFileLocation(String name) {
    return folder + "/metadata/" + TableFiles.marked(name);
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(folder, current.properties());
  }
}
