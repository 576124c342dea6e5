package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import java.util.List;
import java.util.stream.IntStream;

/** One operation of a {@link Relation}: what it reads, and how it is bound. Immutable. */
final class Step {
  /** Binds an operation. */
  interface Operation {
    From bind(Site site);
  }

  /** One binding of a step: its inputs and expressions, on demand, and where it stands. */
  static final class Site {
    final Context context;
    final int position;
    private final Step step;
    private final Assembly assembly;

    private Site(Step step, Assembly assembly, Context context) {
      this.step = step;
      this.assembly = assembly;
      this.context = context;
      this.position = assembly.position(step.origin);
    }

    From input(int place) {
      return assembly.read(step.inputs.get(place), context);
    }

    /** The inputs as nodes of a syntax tree. */
    List<Node> queries() {
      return Lists.map(step.inputs, input -> assembly.query(input, position));
    }

    List<Node> expressions() {
      return Lists.map(step.expressions, each -> each.node(assembly, position));
    }
  }

  private final Object origin;
  private final List<Relation> inputs;
  private final List<Syntax> expressions;
  private final Operation operation;

  Step(Object origin, List<Relation> inputs, List<Syntax> expressions, Operation operation) {
    this.origin = origin;
    this.inputs = inputs;
    this.expressions = expressions;
    this.operation = operation;
  }

  Object origin() {
    return origin;
  }

  List<Relation> inputs() {
    return inputs;
  }

  /** How deep its steps and expressions are nested, which bounds the stack that binding takes. */
  int depth() {
    return 1
        + IntStream.concat(
                inputs.stream().mapToInt(Relation::depth),
                expressions.stream().mapToInt(Syntax::depth))
            .max()
            .orElse(0);
  }

  /** Its inputs and its subqueries, once for each mention. */
  List<Relation> reads() {
    return Lists.concat(inputs, Lists.flatMap(expressions, Syntax::subqueries));
  }

  Operation operation() {
    return operation;
  }

  Step with(Operation other) {
    return new Step(origin, inputs, expressions, other);
  }

  Step over(Relation input) {
    return new Step(origin, List.of(input), expressions, operation);
  }

  From bind(Assembly assembly, Context context) {
    return operation.bind(new Site(this, assembly, context));
  }
}
