/** What Surety's other modules need of the public types. Not part of the public API. */
package dev.surety.internal;
