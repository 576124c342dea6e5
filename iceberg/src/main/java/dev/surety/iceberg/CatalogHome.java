package dev.surety.iceberg;

import static java.util.Objects.requireNonNull;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.annotation.Nullable;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.LocationUtil;

/** A table whose current metadata a catalog records, and swaps atomically. */
final class CatalogHome implements Home {
  /** The option that names the catalog. A JDBC catalog's tables are filed under that name. */
  private static final String NAME = "name";

  /** A catalog holds connections and a store is never closed, so equal options share one. */
  private static final Map<Map<String, String>, Catalog> CATALOGS = new ConcurrentHashMap<>();

  private final String name;
  private final Map<String, String> options;
  @Nullable private TableOperations operations;
  @Nullable private String plannedFolder;

  CatalogHome(String name, Map<String, String> options) {
    this.name = name;
    this.options = Map.copyOf(options);
  }

  private Catalog catalog() {
    return CATALOGS.computeIfAbsent(options, unused -> connect());
  }

  private Catalog connect() {
    Map<String, String> properties = new HashMap<>(options);
    String type = properties.remove(CatalogUtil.ICEBERG_CATALOG_TYPE);
    String implementation =
        type == null ? properties.get(CatalogProperties.CATALOG_IMPL) : implementationOf(type);
    properties.putIfAbsent(CatalogProperties.FILE_IO_IMPL, Storage.class.getName());
    // A relative warehouse would be recorded as it is, and mean another folder to the next reader.
    properties.computeIfPresent(
        CatalogProperties.WAREHOUSE_LOCATION,
        (key, folder) ->
            "jdbc".equalsIgnoreCase(type) && Storage.isLocal(folder)
                ? Storage.local(folder).toAbsolutePath().toString()
                : folder);
    Catalog catalog =
        CatalogUtil.loadCatalog(
            implementation,
            options.getOrDefault(NAME, "default"),
            properties,
            Storage.configuration(options));
    return withSqliteUnlocked(catalog, properties);
  }

  /**
   * A JDBC catalog leaves a result open when it starts. In SQLite that locks out every other writer
   * for good, so its connections are exchanged for fresh ones, for which it has no public way.
   */
  static Catalog withSqliteUnlocked(Catalog catalog, Map<String, String> properties) {
    String uri = properties.getOrDefault(CatalogProperties.URI, "");
    if (catalog instanceof JdbcCatalog && uri.startsWith("jdbc:sqlite:")) {
      try {
        java.lang.reflect.Field pool = JdbcCatalog.class.getDeclaredField("connections");
        Constructor<?> fresh = pool.getType().getDeclaredConstructor(String.class, Map.class);
        pool.setAccessible(true);
        fresh.setAccessible(true);
        ((JdbcCatalog) catalog).close();
        pool.set(catalog, fresh.newInstance(uri, properties));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("SQLite needs the Iceberg release that Surety names", e);
      }
    }
    return catalog;
  }

  private String implementationOf(String type) {
    if (options.containsKey(CatalogProperties.CATALOG_IMPL)) {
      throw new RunException(Kind.BAD_INPUT, name + ": give either type or catalog-impl, not both");
    }
    switch (type.toLowerCase(Locale.ROOT)) {
      case "jdbc":
        return JdbcCatalog.class.getName();
      case "rest":
        return RESTCatalog.class.getName();
      case "hive":
        return CatalogUtil.ICEBERG_CATALOG_HIVE;
      default:
        throw new RunException(
            Kind.BAD_INPUT,
            name + ": a catalog's type is hadoop, jdbc, rest or hive, and not " + type);
    }
  }

  @Nullable
  @Override
  public TableMetadata refresh() {
    try {
      if (operations != null && operations.current() != null) {
        return operations.refresh();
      }
    } catch (NoSuchTableException | IllegalStateException e) {
      // It was dropped, or another table has taken its name.
      operations = null;
    }
    try {
      Table table = catalog().loadTable(TableIdentifier.parse(name));
      if (!(table instanceof BaseTable)) {
        throw new RunException(Kind.UNSUPPORTED, name + " is a metadata table, which has no files");
      }
      operations = ((BaseTable) table).operations();
      return operations.current();
    } catch (NoSuchTableException e) {
      return null;
    }
  }

  @Override
  public FileIO io() {
    return requireNonNull(operations).io();
  }

  @Override
  public String folder(@Nullable TableMetadata current) {
    if (current != null) {
      return LocationUtil.stripTrailingSlash(current.location());
    }
    if (plannedFolder == null || operations == null) {
      // Files are put before their columns are known, and a catalog tells only a whole table's
      // place.
      Schema any = new Schema(NestedField.optional(1, "any", Types.IntegerType.get()));
      plannedFolder = blank(any, PartitionSpec.unpartitioned(), Map.of()).location();
    }
    return LocationUtil.stripTrailingSlash(plannedFolder);
  }

  @Override
  public TableMetadata blank(Schema schema, PartitionSpec spec, Map<String, String> properties) {
    BaseTransaction creation =
        (BaseTransaction)
            catalog()
                .buildTable(TableIdentifier.parse(name), schema)
                .withPartitionSpec(spec)
                .withProperties(properties)
                .withLocation(plannedFolder)
                .createTransaction();
    operations = creation.underlyingOps();
    return creation.startMetadata();
  }

  @Override
  public boolean takesAnyMetadata() {
    return !(catalog() instanceof RESTCatalog);
  }

  @Override
  public void swap(@Nullable TableMetadata base, TableMetadata next) {
    requireNonNull(operations).commit(base, next);
  }
}
