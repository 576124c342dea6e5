/** Arrow Flight: a source that reads a flight, and a server for the result of a node. */
package dev.surety.flight;
