package dev.ccontrol.replay.junit;

import java.lang.reflect.Constructor;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Intercepts the programs that a test's constructor and field initializers start. From JUnit 5.12
 * on they belong to the test that the instance is made for, and before that to the class.
 */
final class ConstructorExtension implements InvocationInterceptor {
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public <T> T interceptTestClassConstructor(
      Invocation<T> invocation,
      ReflectiveInvocationContext<Constructor<T>> constructor,
      ExtensionContext context)
      throws Throwable {
    Optional<UseTapes> settings =
        TapesExtension.annotationOf(context).filter(found -> found.programs().length > 0);
    return settings.isEmpty()
        ? invocation.proceed()
        : TapesExtension.open(settings.get(), context).run(invocation);
  }
}
