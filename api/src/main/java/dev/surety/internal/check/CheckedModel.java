package dev.surety.internal.check;

import dev.surety.Diagnostic;
import dev.surety.Location;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Policy;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.prove.Verified;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import dev.surety.core.rewrite.Violations;
import dev.surety.internal.text.Snippet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** The prover's result on a model, with its errors and the places of its parts. */
public final class CheckedModel {
  private final ModelResult result;
  @Nullable private final Verified verified;
  private final List<Table> dependencies;
  private final List<Diagnostic> errors;
  private final List<Diagnostic> bindingWarnings;
  @Nullable private final Snippet sql;
  private final Map<Clause, Snippet> written;

  CheckedModel(ModelResult result, @Nullable Verified verified, ModelDraft draft) {
    this.verified = verified;
    this.dependencies = draft.dependencies();
    this.result = result;
    this.errors = List.copyOf(draft.errors);
    this.bindingWarnings = List.copyOf(draft.warnings);
    this.sql = draft.sql;
    this.written = Map.copyOf(draft.written);
  }

  private CheckedModel(CheckedModel other, List<Diagnostic> errors) {
    this.verified = other.verified;
    this.dependencies = other.dependencies;
    this.result = other.result;
    this.errors = errors;
    this.bindingWarnings = other.bindingWarnings;
    this.sql = other.sql;
    this.written = other.written;
  }

  CheckedModel withErrors(List<Diagnostic> more) {
    return more.isEmpty() ? this : new CheckedModel(this, Lists.concat(errors, more));
  }

  public ModelResult result() {
    return result;
  }

  public Table table() {
    return result.model().table();
  }

  /** What later steps may rely on; null if a mistake kept it from the prover. */
  @Nullable
  Verified verified() {
    return verified;
  }

  /** The tables that it reads, or that its clauses name. */
  List<Table> dependencies() {
    return dependencies;
  }

  public List<Diagnostic> errors() {
    return errors;
  }

  /** Those that its policy does not allow. */
  public List<Diagnostic> warnings() {
    List<Diagnostic> found =
        Lists.map(
            result.warnings(),
            each -> new Diagnostic(each.code(), each.message(), locate(each.position()), null));
    Set<String> allowed = result.model().policy().allowedWarnings();
    return Lists.filter(
        Lists.concat(bindingWarnings, found), each -> !allowed.contains(each.code()));
  }

  /** Whether it is proved, or its policy lets through or tests on the rows what is not. */
  public boolean accepted() {
    Policy.OnUnproved policy = result.model().policy().onUnproved();
    if (policy == Policy.OnUnproved.CHECK) {
      return errors.isEmpty()
          && Lists.concat(result.requires(), result.ensures()).stream()
              .allMatch(
                  each -> each.verdict() == Verdict.PROVED || Violations.canCheck(each.clause()));
    }
    return errors.isEmpty() && (policy == Policy.OnUnproved.WARN || result.proved());
  }

  /** The place of an offset in its SQL. */
  @Nullable
  public Location locate(int position) {
    return sql == null ? null : sql.locate(position);
  }

  /** The place of one of its clauses. */
  @Nullable
  public Location locate(Clause clause) {
    Snippet text = written.get(clause);
    return text == null ? null : text.location();
  }
}
