/**
 * Apache Arrow in and out of a pipeline. On Java 17, Arrow needs {@code
 * --add-opens=java.base/java.nio=ALL-UNNAMED}.
 */
package dev.surety.arrow;
