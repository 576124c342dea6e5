package dev.surety.sql.bind;

import javax.annotation.Nullable;

/** Binds a part of a SELECT that comes after grouping: HAVING, QUALIFY or a window's arguments. */
class GroupedBinder extends AliasBinder {
  final Groups groups;
  @Nullable private final Windows windows;

  /** Windows are allowed only if there is somewhere to put them. */
  GroupedBinder(Groups groups, @Nullable Windows windows, String place) {
    super(groups.context, groups.scope, groups.list, place);
    this.groups = groups;
    this.windows = windows;
  }

  @Override
  @Nullable
  final Term groupKey(Node node) {
    return groups.key(node);
  }

  @Override
  final Term column(Node resolved) {
    groups.noteUngrouped(resolved);
    return super.column(resolved);
  }

  @Override
  final Term aggregate(Node call) {
    return groups.aggregate(call);
  }

  @Override
  final Term grouping(Node call) {
    return groups.grouping(call);
  }

  @Override
  final Term window(Node call) {
    return windows == null
        ? super.window(call)
        : windows.add(call, new GroupedBinder(groups, null, "a window function"));
  }
}
