/** What a run asks of an engine, and the ways in which a run is refused. */
package dev.surety.core.engine;
