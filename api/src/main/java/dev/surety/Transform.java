package dev.surety;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.contract.Policy;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.dsl.Clause;
import dev.surety.dsl.Frame;
import dev.surety.internal.check.CheckedProject;
import dev.surety.internal.check.Step;
import dev.surety.internal.dsl.FrameAccess;
import dev.surety.internal.project.ClauseSpec;
import dev.surety.internal.project.Contract;
import dev.surety.internal.project.Settings;
import dev.surety.internal.report.TextReport;
import dev.surety.internal.text.Snippet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/**
 * A named query over named inputs, in SQL or the DSL, with its contract.
 *
 * <pre>{@code
 * Transform unitPrices =
 *     Transform.named("unit_prices")
 *         .from("orders")
 *         .as("SELECT id, total // qty AS unit FROM orders")
 *         .requires("orders", "qty > 0", "total >= 0")
 *         .ensures("unit >= 0");
 * }</pre>
 *
 * <p>It knows no columns until {@link Node#pipe(Transform, Node...)} applies it, and it is proved
 * anew for each application. It is immutable and safe to share between threads: each method gives a
 * new transform.
 */
public final class Transform {
  private final String name;
  private final List<String> inputs;
  private final Body body;
  private final Contract contract;
  private final Map<String, Literal> params;

  /** Checks the body of a transform against a contract. */
  private interface Body {
    CheckedProject check(Step step, Contract contract);
  }

  private Transform(
      String name, List<String> inputs, Body body, Contract contract, Map<String, Literal> params) {
    this.name = name;
    this.inputs = inputs;
    this.body = body;
    this.contract = contract;
    this.params = params;
  }

  /** Starts a transform, whose name is also that of the nodes it makes. */
  public static Builder named(String name) {
    return new Builder(InCode.name(name, "a transform"), List.of());
  }

  /** A transform that has no body yet. */
  public static final class Builder {
    private final String name;
    private final List<String> inputs;

    private Builder(String name, List<String> inputs) {
      this.name = name;
      this.inputs = inputs;
    }

    /**
     * Names the inputs, in the order in which {@link Node#pipe(Transform, Node...)} takes them. The
     * body and the clauses use these names, whatever the nodes are called.
     *
     * @throws BadInputException if a name repeats
     */
    public Builder from(String... names) {
      List<String> all = Lists.concat(inputs, List.of(names));
      Set<String> seen = new HashSet<>();
      for (String input : all) {
        if (!seen.add(Names.fold(InCode.name(input, "an input")))) {
          throw new BadInputException(
              "duplicate_name", name + " has two inputs named " + input, null, null);
        }
      }
      return new Builder(name, all);
    }

    /** The transform whose body is one query, in DuckDB's dialect. */
    public Transform as(String sql) {
      Snippet text = Snippet.inCode("SQL of " + name, sql);
      return with((step, contract) -> step.check(name, text, contract));
    }

    /**
     * The transform whose body is a function of its one input. The function is called for each
     * application, on the caller's thread, and builds a query: it never sees a row.
     */
    public Transform as(UnaryOperator<Frame> body) {
      requireInputs(1);
      return asFunction(frames -> body.apply(frames.get(inputs.get(0))));
    }

    /** As {@link #as(UnaryOperator)}, for two inputs. */
    public Transform as(BinaryOperator<Frame> body) {
      requireInputs(2);
      return asFunction(frames -> body.apply(frames.get(inputs.get(0)), frames.get(inputs.get(1))));
    }

    /** As {@link #as(UnaryOperator)}, for any number of inputs, which it is given by name. */
    public Transform asFunction(Function<Map<String, Frame>, Frame> body) {
      return with((step, contract) -> step.check(name, body, contract));
    }

    private void requireInputs(int count) {
      if (inputs.size() != count) {
        throw new BadInputException(
            "wrong_inputs",
            "the body of "
                + name
                + " takes "
                + TextReport.count(count, "frame")
                + ", but from(...) names "
                + TextReport.count(inputs.size(), "input"),
            null,
            null);
      }
    }

    private Transform with(Body body) {
      return new Transform(name, inputs, body, Contract.NONE, Map.of());
    }
  }

  /**
   * With preconditions on an input, or on a table upstream of one. Those on a source are assumed,
   * and checked by every run. Those on a step must be proved from what is known of it.
   */
  public Transform requires(String input, String clause, String... more) {
    return requiring(input, InCode.clauses("requires of " + name, clause, more));
  }

  /** As {@link #requires(String, String, String...)}, with clauses in the DSL. */
  public Transform requires(String input, Clause clause, Clause... more) {
    return requiring(input, InCode.clauses(clause, more));
  }

  private Transform requiring(String input, List<ClauseSpec> clauses) {
    return with(contract.requiring(Snippet.inCode("requires of " + name, input), clauses));
  }

  /** With postconditions, which are to be proved of its result. */
  public Transform ensures(String clause, String... more) {
    return with(contract.ensuring(InCode.clauses("ensures of " + name, clause, more)));
  }

  /** As {@link #ensures(String, String...)}, with clauses in the DSL. */
  public Transform ensures(Clause clause, Clause... more) {
    return with(contract.ensuring(InCode.clauses(clause, more)));
  }

  /**
   * With a value for {@code $name} in its body and clauses.
   *
   * @throws BadInputException if SQL has no constant of the value's class
   */
  public Transform param(String name, @Nullable Object value) {
    Map<String, Literal> more = new LinkedHashMap<>(params);
    more.put(Names.fold(name), FrameAccess.literal(value));
    return new Transform(this.name, inputs, body, contract, more);
  }

  /** With other semantics than the reference. */
  public Transform semantics(Semantics semantics) {
    return with(contract.settings().withSemantics(Names.fold(semantics.name())));
  }

  /** With another answer than {@link OnUnproved#ERROR} to what is not proved. */
  public Transform onUnproved(OnUnproved answer) {
    return with(contract.settings().withOnUnproved(Policy.OnUnproved.valueOf(answer.name())));
  }

  /**
   * With another answer than {@link OnInferred#ERROR} to faults that an inferred precondition rules
   * out: to those of the listed kinds, or to all if none is listed.
   */
  public Transform onInferred(OnInferred answer, Fault... kinds) {
    List<Fault> chosen = List.of(kinds.length == 0 ? Fault.values() : kinds);
    return with(
        contract
            .settings()
            .withOnInferred(
                Lists.map(chosen, kind -> FaultKind.valueOf(kind.name())),
                Policy.OnInferred.valueOf(answer.name())));
  }

  /** Without the warnings of these codes, such as {@code fan_out}. */
  public Transform allow(String... codes) {
    return with(contract.settings().allowing(List.of(codes)));
  }

  /** Its name. */
  public String name() {
    return name;
  }

  /** The names of its inputs, in order. */
  public List<String> inputs() {
    return List.copyOf(inputs);
  }

  /**
   * The verdicts on applying it to these nodes, whether or not they are proofs.
   *
   * @throws BadInputException if its body or a clause does not fit them
   */
  public Report verify(Node... nodes) {
    return verify(List.of(nodes));
  }

  Report verify(List<Node> nodes) {
    if (nodes.size() != inputs.size()) {
      throw new BadInputException(
          "wrong_inputs",
          this
              + " has "
              + TextReport.count(inputs.size(), "input")
              + ", but is applied to "
              + TextReport.count(nodes.size(), "node"),
          null,
          inputs.isEmpty() ? "name its inputs with from(...)" : null);
    }
    Map<String, Table> tables = new LinkedHashMap<>();
    for (int i = 0; i < nodes.size(); i++) {
      tables.put(inputs.get(i), nodes.get(i).table());
    }
    CheckedProject checked = body.check(new Step(Node.lineageOf(nodes), tables, params), contract);
    Table result = checked.models().get(checked.models().size() - 1).table();
    return new Report("", checked.only(result), result).valid();
  }

  /** The same with these inputs. */
  Transform from(List<String> names) {
    return new Transform(
        name, named(name).from(names.toArray(new String[0])).inputs, body, contract, params);
  }

  private Transform with(Settings settings) {
    return with(contract.with(settings));
  }

  private Transform with(Contract other) {
    return new Transform(name, inputs, body, other, params);
  }

  /** The name and the inputs. */
  @Override
  public String toString() {
    return name + "(" + String.join(", ", inputs) + ")";
  }
}
