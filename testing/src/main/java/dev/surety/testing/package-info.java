/**
 * Tests of pipelines: {@link dev.surety.testing.SuretyAssertions} on proofs and on rows, {@link
 * dev.surety.testing.OnEachEngine} for JUnit 5, and {@link dev.surety.testing.Cases} for jqwik.
 */
package dev.surety.testing;
