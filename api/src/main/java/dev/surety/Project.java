package dev.surety;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.internal.check.CheckedProject;
import dev.surety.internal.check.Fixer;
import dev.surety.internal.check.ProjectChecker;
import dev.surety.internal.check.Storability;
import dev.surety.internal.project.ProjectReader;
import dev.surety.internal.project.ProjectSpec;
import dev.surety.internal.project.Settings;
import dev.surety.internal.project.Starter;
import dev.surety.internal.run.Mode;
import dev.surety.internal.text.Diagnostics;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * A folder with a {@code surety.yml}.
 *
 * <pre>{@code
 * Project project = Project.at("examples/orders");
 * Report report = project.check();
 * try (Result result = project.run("unit_prices")) {
 *   result.values().forEach(System.out::println);
 * }
 * }</pre>
 *
 * <p>It is immutable and safe to share between threads. Each operation but {@link #node} reads the
 * files afresh. One that names a model covers that model and the models that it reads.
 */
public final class Project {
  private final String folder;
  private final Map<String, String> params;
  @Nullable private final String semantics;
  @Nullable private final Path certificates;
  private final boolean unverified;
  @Nullable private CheckedProject snapshot;

  private Project(
      String folder,
      Map<String, String> params,
      @Nullable String semantics,
      @Nullable Path certificates,
      boolean unverified) {
    this.folder = folder;
    this.params = params;
    this.semantics = semantics;
    this.certificates = certificates;
    this.unverified = unverified;
  }

  /** What {@link #fix()} did. */
  public static final class Fix {
    private final int added;
    private final Report report;

    private Fix(int added, Report report) {
      this.added = added;
      this.report = report;
    }

    /** The number of clauses added to the project file. */
    public int added() {
      return added;
    }

    /** The verdicts on the project as it now stands. */
    public Report report() {
      return report;
    }
  }

  /** The project in a folder. Nothing is read yet. */
  public static Project at(String folder) {
    return new Project(folder, Map.of(), null, null, false);
  }

  /** The project in a folder. Nothing is read yet. */
  public static Project at(Path folder) {
    return at(folder.toString());
  }

  /**
   * Writes a first project into a folder: for each data file a source, with its columns and with
   * generous bounds, and a model that reads it. It never overwrites a file.
   *
   * @param dataFiles CSV, Parquet or JSON lines files; if there is none, those in the folder
   * @return a line on each file that was written or left out
   * @throws BadInputException if a file exists already, or no data can be read
   */
  public static List<String> init(Path folder, List<Path> dataFiles) {
    return Starter.write(folder, dataFiles);
  }

  /**
   * This project with another value for {@code $name}. The value is a number, a boolean or NULL if
   * it looks like one and the project's own value is not text.
   */
  public Project withParam(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(params);
    more.put(name, value);
    return new Project(folder, more, semantics, certificates, unverified);
  }

  /**
   * This project with every model under other semantics.
   *
   * @throws BadInputException if there are none of this name
   */
  public Project withSemantics(String name) {
    if (!Settings.SEMANTICS.contains(name)) {
      throw new BadInputException(
          "bad_value",
          "semantics cannot be " + name,
          null,
          Diagnostics.didYouMean(name, Settings.SEMANTICS));
    }
    return new Project(folder, params, name, certificates, unverified);
  }

  /** This project, whose checks also write each proved obligation as SMT-LIB into a folder. */
  public Project withCertificates(Path into) {
    return new Project(folder, params, semantics, into, unverified);
  }

  /** This project, which runs even what is not proved. Preconditions are checked all the same. */
  public Project unverified() {
    return new Project(folder, params, semantics, certificates, true);
  }

  /**
   * The names of the models.
   *
   * @throws BadInputException if the project file has a mistake
   */
  public List<String> modelNames() {
    return Lists.map(read().models(), model -> model.name().text());
  }

  /** Proves every model. It reads schemas, never rows. Mistakes are reported, not thrown. */
  public Report check() {
    return new Report(folder, Storability.noted(checked(null)));
  }

  /** As {@link #check()}, for one model. */
  public Report check(String model) {
    return new Report(folder, Storability.noted(checked(model)));
  }

  /**
   * All the sinks of the project, to be refreshed together. It is read and proved now, once.
   *
   * @throws BadInputException if the project file cannot be read, or names no sink
   */
  public Group sinks() {
    return Group.of(folder, checked(null));
  }

  /** As {@link #sinks()}, for the sink of one model and those of the models that it reads. */
  public Group sinks(String model) {
    return Group.of(folder, checked(model));
  }

  private Target target(String model) {
    return new Report(folder, checked(model)).target(model);
  }

  /**
   * Adds the preconditions that rule out each hazard to the project file, whose comments and layout
   * stay. It checks again until nothing is left to add. Mistakes are reported, not thrown.
   */
  public Fix fix() {
    return fixed(null);
  }

  /** As {@link #fix()}, for one model. */
  public Fix fix(String model) {
    return fixed(model);
  }

  /**
   * Proves a model, checks its preconditions on the data, and computes it.
   *
   * @throws BadInputException if the project or a data file has a mistake
   * @throws UnsupportedException if the model uses something that Surety cannot handle
   * @throws VerificationException if it is not proved, and its settings do not let it through
   * @throws PreconditionException if the data is refused
   */
  public Result run(String model) {
    return target(model).accepted(mode()).run(mode());
  }

  /**
   * A model's plan, verdicts, facts, keys and assumptions, as text for a person.
   *
   * @throws BadInputException if the project has a mistake
   * @throws UnsupportedException if the model uses something that Surety cannot handle
   */
  public String explain(String model) {
    return target(model).explain();
  }

  /**
   * A model's checked plan as one DuckDB query over tables named as its sources. It throws as
   * {@link #run} does, but neither reads data nor checks preconditions.
   */
  public String sql(String model) {
    return target(model).accepted(mode()).sql();
  }

  /**
   * A source or a model as a node, on which Java code can build. The first call reads and proves
   * the whole project, and later calls go by that, so that their nodes can be combined. It throws
   * as {@link #sql} does, even if this project is {@link #unverified()}.
   */
  public Node node(String name) {
    CheckedProject whole = snapshot();
    if (!whole.errors().isEmpty()) {
      new Report(folder, whole).valid();
    }
    Table table =
        InCode.find(name, whole.tables(), "unknown_table", "the project has no source or model ");
    CheckedProject lineage = whole.only(table);
    Report report = new Report(folder, lineage).valid();
    if (!report.models().isEmpty()) {
      new Target(report, lineage, report.models().get(0)).accepted(Mode.VERIFIED);
    }
    return new Node(lineage, table);
  }

  private synchronized CheckedProject snapshot() {
    if (snapshot == null) {
      snapshot = checked(null);
    }
    return snapshot;
  }

  private Mode mode() {
    return unverified ? Mode.UNVERIFIED : Mode.VERIFIED;
  }

  private ProjectSpec read() {
    return ProjectReader.read(folder, params, semantics);
  }

  private CheckedProject checked(@Nullable String model) {
    return ProjectChecker.check(this::read, model, certificates);
  }

  private Fix fixed(@Nullable String model) {
    Fixer fixer = new Fixer(() -> checked(model));
    CheckedProject last = fixer.run();
    return new Fix(fixer.added(), new Report(folder, Storability.noted(last)));
  }
}
