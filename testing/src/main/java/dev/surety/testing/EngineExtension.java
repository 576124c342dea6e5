package dev.surety.testing;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** What {@link OnEachEngine} does. */
final class EngineExtension implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    return Engine.installed().stream().map(Invocation::new);
  }

  /** One run of a test, with its parameters. */
  private static final class Invocation
      implements TestTemplateInvocationContext, ParameterResolver {
    private final String name;
    private final Map<Class<?>, Object> parameters;

    Invocation(Engine engine) {
      this.name = engine.name();
      this.parameters = Map.of(Engine.class, engine, MemorySources.class, new MemorySources());
    }

    @Override
    public String getDisplayName(int index) {
      return name;
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameters.containsKey(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return requireNonNull(parameters.get(parameter.getParameter().getType()));
    }
  }
}
