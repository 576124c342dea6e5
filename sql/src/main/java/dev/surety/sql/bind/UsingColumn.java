package dev.surety.sql.bind;

import dev.surety.core.plan.Lists;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** The columns of one name that USING or NATURAL merged into one. */
final class UsingColumn {
  private final String foldedName;
  private final List<Binding> members;
  @Nullable private final Binding primary;

  /** With no primary table, as after a full join, the value is the first that is not NULL. */
  UsingColumn(String foldedName, List<Binding> members, @Nullable Binding primary) {
    this.foldedName = foldedName;
    this.members = members;
    this.primary = primary;
  }

  String foldedName() {
    return foldedName;
  }

  List<Binding> members() {
    return members;
  }

  /** The column that a join of this type makes of one on each side. */
  UsingColumn join(UsingColumn right, String joinType) {
    Binding chosen =
        joinType.equals("FULL") ? null : joinType.equals("RIGHT") ? right.primary : primary;
    return new UsingColumn(foldedName, Lists.concat(members, right.members), chosen);
  }

  /** The same column of other tables. */
  UsingColumn over(Map<Binding, Binding> others) {
    return new UsingColumn(
        foldedName, Lists.map(members, others::get), primary == null ? null : others.get(primary));
  }

  /** A reference to it, which names its table unless it is merged. */
  List<String> path(String name) {
    return members.size() == 1 ? List.of(members.get(0).alias(), name) : List.of(name);
  }

  Node value(int position) {
    if (primary != null) {
      return primary.column(foldedName, position);
    }
    return Nodes.operator(
        "OPERATOR_COALESCE",
        Lists.map(members, member -> member.column(foldedName, position)),
        position);
  }
}
