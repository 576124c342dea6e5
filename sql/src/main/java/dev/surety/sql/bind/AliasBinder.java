package dev.surety.sql.bind;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * Binds a part of a SELECT in which a name that is no column may be an output's alias. As in
 * DuckDB, the alias stands for its expression, which is computed anew in this place.
 */
class AliasBinder extends ExprBinder {
  final SelectList list;
  private final Set<Integer> expanding = new HashSet<>();

  AliasBinder(Context context, Scope scope, SelectList list, String place) {
    super(context, scope, place);
    this.list = list;
  }

  @Override
  @Nullable
  Term alias(Node name) {
    Optional<Integer> place = list.aliased(name);
    if (place.isEmpty() || !expanding.add(place.get())) {
      return null;
    }
    session.expand(name);
    Term term = bind(list.item(place.get()));
    expanding.remove(place.get());
    requireStable(term, name);
    return term;
  }

  static void requireStable(Term term, Node name) {
    if (Builtins.isVolatile(term.expr())) {
      throw Errors.invalid(
          Nodes.lastName(name) + " is volatile, so its alias cannot be used here", name);
    }
  }

  @Override
  final List<String> aliases() {
    return list.aliasNames();
  }
}
