package dev.surety.internal.dsl;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.dsl.Clause;
import dev.surety.dsl.Frame;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.Environment;
import java.util.List;
import java.util.Objects;
import javax.annotation.Nullable;

/**
 * Turns tables into frames, and frames into plans. {@link Frame} supplies the one instance, so that
 * none of this is in its public interface. Mistakes throw a {@link dev.surety.BadInputException}.
 */
public abstract class FrameAccess {
  @Nullable private static volatile FrameAccess instance;

  /** All rows of a table, under its own name, with no parameters, in UTC. */
  public static Frame scan(Table table) {
    return scan(table, table.name(), Environment.of(List.of()));
  }

  /**
   * All rows of a table, under the name that a transform gives it. The environment gives the
   * parameters and the time zone of all that is built on the frame; its tables are not used.
   */
  public static Frame scan(Table table, String name, Environment environment) {
    return get().newFrame(table, name, environment);
  }

  /** A new plan of a frame, with the places of its positions. */
  public static FramePlan plan(Frame frame) {
    return get().planOf(frame);
  }

  /** A clause's text, which stands at the line of Java that made it. */
  public static Snippet text(Clause clause) {
    return get().textOf(clause);
  }

  /** Makes the checks that a clause's text cannot, such as that truncDiv is given integers. */
  public static void check(Clause clause, Table subject, Environment environment) {
    get().checkOn(clause, scan(subject, subject.name(), environment));
  }

  /** A Java value as a constant. */
  public static Literal literal(@Nullable Object value) {
    return get().literalOf(value);
  }

  public static void install(FrameAccess access) {
    instance = access;
  }

  private static FrameAccess get() {
    if (instance == null) {
      try {
        Class.forName(Frame.class.getName(), true, Frame.class.getClassLoader());
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
    return Objects.requireNonNull(instance);
  }

  protected abstract Frame newFrame(Table table, String name, Environment environment);

  protected abstract FramePlan planOf(Frame frame);

  protected abstract Literal literalOf(@Nullable Object value);

  protected abstract Snippet textOf(Clause clause);

  protected abstract void checkOn(Clause clause, Frame subject);
}
