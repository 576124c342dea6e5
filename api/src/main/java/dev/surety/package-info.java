/**
 * Surety's public API. Start at {@link dev.surety.Project}, whose {@code check} gives a {@link
 * dev.surety.Report}. Nothing under {@code dev.surety.internal} is part of the API.
 */
package dev.surety;
