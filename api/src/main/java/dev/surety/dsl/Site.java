package dev.surety.dsl;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.Location;
import dev.surety.SuretyException;
import dev.surety.Transform;
import dev.surety.UnsupportedException;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.internal.dsl.FrameAccess;
import dev.surety.sql.bind.BuildException;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.Nullable;

/** The line of a user's program that called this package. */
final class Site {
  private static final StackWalker WALKER =
      StackWalker.getInstance(Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE), 8);

  private static final Set<Class<?>> HELPERS =
      Set.of(Lists.class, FrameAccess.class, Transform.class);

  /** Whether a class only passes on a call: it is the library's own, or the platform's. */
  private static final ClassValue<Boolean> PASSES_ON =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.getClassLoader() == null
              || HELPERS.contains(type)
              || type.getPackageName().equals(Site.class.getPackageName());
        }
      };

  @Nullable private final StackFrame caller;

  private Site(@Nullable StackFrame caller) {
    this.caller = caller;
  }

  static Site here() {
    return new Site(
        WALKER.walk(
            frames ->
                frames
                    .filter(frame -> !PASSES_ON.get(frame.getDeclaringClass()))
                    .findFirst()
                    .orElse(null)));
  }

  /** Does some work for the caller's line, and turns the binder's faults into the library's. */
  static <T> T run(Function<Site, T> work) {
    Site site = here();
    try {
      return work.apply(site);
    } catch (BuildException e) {
      throw ((Site) e.origin()).failure(e.fault());
    } catch (PlanException e) {
      throw site.failure(e);
    }
  }

  /** A mistake in an argument of the current call. */
  static BadInputException mistake(String message, @Nullable String help) {
    return new BadInputException("bad_value", message, here().location(), help);
  }

  SuretyException unsupported(String construct) {
    return failure(PlanException.unsupported(construct, Expr.NOWHERE));
  }

  private SuretyException failure(PlanException fault) {
    Diagnostic error =
        new Diagnostic(fault.code(), String.valueOf(fault.getMessage()), location(), fault.help());
    return error.unsupported()
        ? new UnsupportedException("", List.of(error))
        : new BadInputException("", List.of(error));
  }

  /** A class file knows no columns, and one built without debugging tables knows no lines. */
  Location location() {
    String file = caller == null ? null : caller.getFileName();
    int line = caller == null ? 1 : Math.max(1, caller.getLineNumber());
    return new Location(file == null ? "<Java>" : file, line, 1, "", "");
  }
}
