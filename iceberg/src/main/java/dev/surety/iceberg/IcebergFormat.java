package dev.surety.iceberg;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Type;
import dev.surety.core.store.TableFormat;
import dev.surety.core.store.TableStore;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.util.LocationUtil;

/** Apache Iceberg, in its format versions 1 and 2, with Parquet files. */
public final class IcebergFormat implements TableFormat {
  @Override
  public String name() {
    return "iceberg";
  }

  @Override
  public Optional<Type> storedAs(Type type) {
    return IcebergTypes.holding(type).map(IcebergTypes::inDuckDb);
  }

  @Override
  public TableStore at(String location, Map<String, String> options) {
    Secrets.refuseIn(location);
    Secrets.refuseIn(options.getOrDefault(CatalogProperties.WAREHOUSE_LOCATION, ""));
    return new IcebergStore(location, home(location, options), new Secrets(options));
  }

  private static Home home(String location, Map<String, String> options) {
    String type = options.get(CatalogUtil.ICEBERG_CATALOG_TYPE);
    String implementation = options.get(CatalogProperties.CATALOG_IMPL);
    if (type == null && implementation == null) {
      for (String key : options.keySet()) {
        if (!Storage.isOption(key)) {
          throw new RunException(
              Kind.BAD_INPUT,
              location + ": the option " + key + " is for a catalog, but no type names one");
        }
      }
      return new PathHome(location, options);
    }
    // Iceberg's own Hadoop catalog is no more than this rule, and loses commits in a race.
    if ("hadoop".equalsIgnoreCase(type)
        || CatalogUtil.ICEBERG_CATALOG_HADOOP.equals(implementation)) {
      String warehouse = options.get(CatalogProperties.WAREHOUSE_LOCATION);
      if (warehouse == null || warehouse.isEmpty()) {
        throw new RunException(
            Kind.BAD_INPUT, location + ": a hadoop catalog needs the option warehouse");
      }
      return new PathHome(
          LocationUtil.stripTrailingSlash(warehouse) + "/" + location.replace('.', '/'), options);
    }
    return new CatalogHome(location, options);
  }
}
