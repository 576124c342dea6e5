package dev.surety.testing;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * In place of {@code @Test}, runs a JUnit 5 test once for each {@linkplain Engine#installed()
 * installed} engine. The test, and its {@code @BeforeEach} and {@code @AfterEach} methods, may take
 * that {@link Engine} and one set of {@link MemorySources} as parameters.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(EngineExtension.class)
public @interface OnEachEngine {}
