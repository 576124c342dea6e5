package dev.surety.internal.project;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.contract.Policy;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.internal.yaml.YamlNode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** The settings that stand at the top of the project file, and that a model may override. */
public final class Settings {
  /** The only semantics under which Surety proves. */
  public static final String REFERENCE = "reference";

  /** The names that {@code semantics} accepts. */
  public static final List<String> SEMANTICS = List.of(REFERENCE, "duckdb", "polars", "substrait");

  static final List<String> KEYS = List.of("semantics", "on_unproved", "on_inferred", "allow");

  private final String semantics;
  private final Policy policy;

  private Settings(String semantics, Policy policy) {
    this.semantics = semantics;
    this.policy = policy;
  }

  static Settings defaults() {
    return new Settings(REFERENCE, Policy.strict());
  }

  /** These settings, but for those among {@code fields}. */
  Settings with(Map<String, YamlNode> fields) {
    YamlNode chosen = fields.get("semantics");
    YamlNode onUnproved = fields.get("on_unproved");
    return new Settings(
        chosen == null ? semantics : chosen.choice("semantics", SEMANTICS),
        new Policy(
            onUnproved == null
                ? policy.onUnproved()
                : constant(onUnproved, "on_unproved", Policy.OnUnproved.values()),
            onInferred(fields.get("on_inferred")),
            allowed(fields.get("allow"))));
  }

  public Settings withOnUnproved(Policy.OnUnproved other) {
    return new Settings(
        semantics, new Policy(other, policy.onInferred(), policy.allowedWarnings()));
  }

  public Settings withOnInferred(List<FaultKind> kinds, Policy.OnInferred other) {
    Map<FaultKind, Policy.OnInferred> byKind = new LinkedHashMap<>(policy.onInferred());
    kinds.forEach(kind -> byKind.put(kind, other));
    return new Settings(
        semantics, new Policy(policy.onUnproved(), byKind, policy.allowedWarnings()));
  }

  public Settings allowing(List<String> codes) {
    Set<String> allowed = new LinkedHashSet<>(Lists.concat(policy.allowedWarnings(), codes));
    return new Settings(semantics, new Policy(policy.onUnproved(), policy.onInferred(), allowed));
  }

  public Settings withSemantics(@Nullable String other) {
    return other == null ? this : new Settings(other, policy);
  }

  private Map<FaultKind, Policy.OnInferred> onInferred(@Nullable YamlNode node) {
    Map<FaultKind, Policy.OnInferred> byKind = new LinkedHashMap<>(policy.onInferred());
    if (node != null) {
      List<FaultKind> kinds = List.of(FaultKind.values());
      Map<String, YamlNode> fields =
          node.isMapping()
              ? node.fields("on_inferred", Lists.map(kinds, FaultKind::label))
              : Map.of();
      for (FaultKind kind : kinds) {
        YamlNode value = node.isMapping() ? fields.get(kind.label()) : node;
        if (value != null) {
          byKind.put(kind, constant(value, "on_inferred", Policy.OnInferred.values()));
        }
      }
    }
    return byKind;
  }

  private Set<String> allowed(@Nullable YamlNode node) {
    Set<String> codes = new LinkedHashSet<>(policy.allowedWarnings());
    if (node != null) {
      node.items("allow").forEach(code -> codes.add(code.text("a warning's code").text()));
    }
    return codes;
  }

  private static <E extends Enum<E>> E constant(YamlNode node, String what, E[] constants) {
    List<String> names = Lists.map(List.of(constants), each -> Names.fold(each.name()));
    return constants[names.indexOf(node.choice(what, names))];
  }

  public String semantics() {
    return semantics;
  }

  public Policy policy() {
    return policy;
  }
}
