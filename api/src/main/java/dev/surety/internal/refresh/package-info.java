/**
 * Brings sinks up to date: pins the sources, checks each batch, works out the change and commits.
 */
package dev.surety.internal.refresh;
